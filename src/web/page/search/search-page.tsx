import './search-page.css';
import type { JSX } from 'preact';
import type { SearchResult } from '../../../search/search-types.ts';
import { CrawlPanels, useCrawls } from '../crawl/crawl-panels.tsx';
import { address, link, navigate } from '../shell/address.ts';
import { send, useAction, useApi } from '../shell/api.ts';
import { isActive } from '../shell/jobs.ts';
import { type Page, useTitle } from '../shell/page.ts';
import { Button } from '../ui/controls.tsx';
import { paging } from '../ui/pager.tsx';
import { Problem } from '../ui/problem.tsx';
import { PAGE_SIZE, Results } from './results.tsx';
import { SearchBox } from './search-box.tsx';
import { Expansions, FilterChips } from './search-notes.tsx';
import { chosenFilters, selection } from './selection.ts';
import { t } from './words.ts';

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

function SearchPage(): JSX.Element {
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

export const searchPage: Page = { path: '/', view: SearchPage, tab: () => t.tab };
