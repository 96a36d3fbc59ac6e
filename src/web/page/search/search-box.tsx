import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { address, link, navigate } from '../shell/address.ts';
import { useListener } from '../shell/page.ts';
import { Button } from '../ui/controls.tsx';
import { Icon } from '../ui/icon.tsx';
import { Menu } from '../ui/menu.tsx';
import { t } from './words.ts';

interface Props {
  /** In an empty library, Enter goes to the sites. */
  sitesFirst: boolean;
  busy: boolean;
  onCrawl(query: string): void;
}

export function SearchBox({ sitesFirst, busy, onCrawl }: Props): JSX.Element {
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
