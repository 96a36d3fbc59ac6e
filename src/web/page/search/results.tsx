import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { type SearchResult, SORTS } from '../../../search/search-types.ts';
import { PaperItem } from '../paper/paper-item.tsx';
import { link, navigate } from '../shell/address.ts';
import { useApi } from '../shell/api.ts';
import { languageOf } from '../shell/translated.ts';
import { LinkButton, Options } from '../ui/controls.tsx';
import { Highlighted } from '../ui/highlighted.tsx';
import { FormatLinks, Menu } from '../ui/menu.tsx';
import { OutsideLink } from '../ui/outside-link.tsx';
import { Pager } from '../ui/pager.tsx';
import { FacetList } from './facet-list.tsx';
import { chosenFilters, selection } from './selection.ts';
import { t } from './words.ts';

export const PAGE_SIZE = 20;

function Downloads({ total }: { total: number }): JSX.Element {
  const shortfalls = useApi<{ shortfalls: string[] }>(link('/export/shortfalls', {}, selection())).data?.shortfalls;
  return (
    <>
      <p class="muted small">{t.exportAll(total)}</p>
      <FormatLinks hrefOf={(format) => link('/api/export', { format }, selection())} />
      {!!shortfalls?.length && (
        <p class="notice small">
          <a href="/runs">{t.exportShort}</a>
        </p>
      )}
    </>
  );
}

function Toolbar({ total }: { total: number }): JSX.Element {
  const query = selection().get('q');
  const sorts = SORTS.filter((sort) => query || sort !== 'relevance');
  return (
    <div class="row toolbar">
      <p role="status">{query || chosenFilters().length > 0 ? t.found(total) : t.all(total)}</p>
      <select
        aria-label={t.sort}
        value={sorts.find((sort) => sort === selection().get('sort')) ?? (query ? 'relevance' : 'added')}
        onChange={({ currentTarget }) => navigate(link('/', { sort: currentTarget.value }, selection()))}
      >
        <Options values={sorts} nameOf={(sort) => t.sorts[sort]} />
      </select>
      <LinkButton kind="quiet" label={t.analyse} href={link('/insights', {}, selection())} />
      <Menu label={t.export} icon="download">
        <Downloads total={total} />
      </Menu>
    </div>
  );
}

function WebPages({ pages }: Pick<SearchResult, 'pages'>): JSX.Element | null {
  if (pages.hits.length === 0) return null;
  return (
    <section class="stack tight">
      <h2>{t.webPages(pages.total)}</h2>
      <ol>
        {pages.hits.map(({ id, url, title, source, author, date, excerpt, highlights }) => (
          <li key={id} class="paper-item" lang={languageOf(title)}>
            <h3>
              <OutsideLink href={url}>
                {title ? <Highlighted text={title} ranges={highlights.title} /> : (url ?? source)}
              </OutsideLink>
            </h3>
            <p class="byline">{[source, author, date].filter(Boolean).join(' · ')}</p>
            <p class="excerpt">
              <Highlighted text={excerpt} ranges={highlights.excerpt} />
            </p>
          </li>
        ))}
      </ol>
    </section>
  );
}

export function Results({ result, loading }: { result: SearchResult; loading: boolean }): JSX.Element {
  const { total, hits, highlights, facets, pages } = result;
  // Zotero's connector looks for COinS as the page loads, and again on this event.
  useEffect(() => void document.dispatchEvent(new Event('ZoteroItemUpdated', { bubbles: true })), [result]);
  return (
    <div class="results" aria-busy={loading}>
      <div class="stack">
        {total > 0 && (
          <section>
            <h2 class="visually-hidden">{t.results}</h2>
            <Toolbar total={total} />
            <ol>
              {hits.map((paper, at) => (
                <PaperItem key={paper.id} paper={paper} highlights={highlights[at]} />
              ))}
            </ol>
          </section>
        )}
        <WebPages pages={pages} />
        <Pager total={Math.max(total, pages.total)} pageSize={PAGE_SIZE} />
      </div>
      {facets && total > 0 && <FacetList facets={facets} />}
    </div>
  );
}
