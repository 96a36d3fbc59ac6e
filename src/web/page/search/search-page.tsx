import './search-page.css';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { SearchResult } from '../../../search/search-types.ts';
import { CrawlPanels, useCrawls } from '../crawl/crawl-panels.tsx';
import { address, link, navigate } from '../shell/address.ts';
import { send, useAction, useApi } from '../shell/api.ts';
import { isActive } from '../shell/jobs.ts';
import { useListener, useTitle } from '../shell/page.ts';
import { Button, Menu, Problem } from '../ui/controls.tsx';
import { Icon } from '../ui/icon.tsx';
import { paging } from '../ui/pager.tsx';
import { PAGE_SIZE, Results } from './results.tsx';
import { Expansions, FilterChips } from './search-notes.tsx';
import { chosenFilters, selection } from './selection.ts';
import { t } from './words.ts';

interface Props {
  /** In an empty library, Enter goes to the sites. */
  sitesFirst: boolean;
  busy: boolean;
  onCrawl(query: string): void;
}

function SearchBox({ sitesFirst, busy, onCrawl }: Props): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const { searchParams } = address.use();
  const query = searchParams.get('q') ?? '';
  // The box is left uncontrolled: a redraw while a crawl runs must not disturb an input method's half-typed word.
  useLayoutEffect(() => {
    if (input.current) input.current.value = query;
  }, [query]);

  useListener('keydown', (event) => {
    if (event.key !== '/' || (event.target as Element).matches('input, textarea, select')) return;
    event.preventDefault();
    input.current?.select();
    input.current?.focus();
  });

  const typed = (): string => input.current?.value.trim() ?? '';
  function crawl(): void {
    if (typed()) onCrawl(typed());
    else input.current?.focus();
  }
  function onSubmit(event: Event): void {
    event.preventDefault();
    if (sitesFirst) crawl();
    else
      navigate(
        link('/', {
          q: typed(),
          sort: searchParams.get('sort'),
          project: searchParams.get('project'),
          glossary: searchParams.get('glossary'),
        }),
      );
  }

  return (
    <search>
      <form class="search-box" onSubmit={onSubmit}>
        <div class="query">
          <Icon name="search" />
          <input ref={input} type="search" name="q" aria-label={t.query} placeholder={t.placeholder} />
          <Menu label={t.syntax}>
            <dl class="syntax">
              {t.examples.map(([example, meaning]) => (
                <div key={example}>
                  <dt>
                    <code>{example}</code>
                  </dt>
                  <dd class="muted small">{meaning}</dd>
                </div>
              ))}
            </dl>
          </Menu>
        </div>
        {!sitesFirst && <Button kind="primary" label={t.search} type="submit" />}
        <Button
          icon="shelves"
          label={t.crawl}
          kind={sitesFirst ? 'primary' : ''}
          title={t.crawlHint}
          busy={busy}
          onClick={crawl}
        />
      </form>
    </search>
  );
}

function FirstSteps(): JSX.Element {
  return (
    <>
      <p class="muted">{t.firstStep}</p>
      <ul class="ways">
        {Object.entries(t.ways).map(([way, [name, what]]) => (
          <li key={way} class="stack tight">
            <h2>{way === 'demo' ? name : <a href={`/${way}`}>{name}</a>}</h2>
            <p>
              {what} {way === 'demo' && <code>siku demo --open</code>}
            </p>
          </li>
        ))}
      </ul>
    </>
  );
}

export function SearchPage(): JSX.Element {
  const query = address.use().searchParams.get('q') ?? '';
  const path = link('/papers', { ...paging(PAGE_SIZE), facets: 'true' }, selection());
  const { data, error, loading } = useApi<SearchResult>(path);
  const crawling = useCrawls().filter(isActive);
  const crawl = useAction();
  useTitle(query || t.tab);

  function onCrawl(text: string): void {
    navigate(link('/', { q: text }));
    if (!crawling.some(({ label }) => label === text)) crawl.act(() => send('/crawls', { query: text }));
  }

  const filtered = chosenFilters().length > 0;
  const nothing = data?.total === 0 && data.pages.total === 0;
  const coming = crawling.length > 0 || crawl.busy;
  const isNew = nothing && !loading && !query && !filtered && !coming;
  return (
    <div class={isNew ? 'stack welcome' : 'stack'}>
      <h1 class={isNew ? undefined : 'visually-hidden'}>{isNew ? t.welcome : t.tab}</h1>
      {isNew && <p class="promise">{t.promise}</p>}
      <SearchBox key="box" sitesFirst={isNew} busy={crawl.busy} onCrawl={onCrawl} />
      <Problem error={error ?? crawl.error} query={query} />
      {isNew && <FirstSteps />}
      <CrawlPanels />
      <FilterChips />
      {data && <Expansions result={data} />}
      {data && !nothing && <Results result={data} loading={loading} />}
      {nothing && !isNew && !loading && (
        <div class="blank" role="status">
          {!coming && <h2>{t.nothing}</h2>}
          <p>{coming ? t.coming : filtered ? t.tryFewer : t.tryCrawl}</p>
          {query && !coming && <Button kind="primary" label={t.crawl} onClick={() => onCrawl(query)} />}
        </div>
      )}
    </div>
  );
}
