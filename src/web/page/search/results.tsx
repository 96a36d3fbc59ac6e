import type { JSX } from 'preact';
import { useEffect, useId, useState } from 'preact/hooks';
import { FACETS, type Facet, type Facets, type SearchResult, SORTS } from '../../../search/search-types.ts';
import { figure } from '../../../words/template.ts';
import { PaperItem } from '../paper/paper-item.tsx';
import { link, navigate } from '../shell/address.ts';
import { useApi } from '../shell/api.ts';
import { languageOf } from '../shell/preferences.ts';
import { Button, FormatLinks, LinkButton, Menu, Options } from '../ui/controls.tsx';
import { Highlighted, OutsideLink, SourceName } from '../ui/inline-text.tsx';
import { Pager } from '../ui/pager.tsx';
import { chosenFilters, selection, toggled, valueName } from './selection.ts';
import { t } from './words.ts';

const FIRST_VALUES = 5;
const CHARTED_YEARS = 30;

/** The shape of the list below it, which has the figures. */
function YearBars({ years }: { years: Facets['year'] }): JSX.Element | null {
  const counts = new Map(years.map(({ value, count }) => [Number(value), count]));
  const last = Math.max(...counts.keys());
  const first = Math.max(Math.min(...counts.keys()), last - CHARTED_YEARS + 1);
  if (last - first < 3) return null;
  const span = Array.from({ length: last - first + 1 }, (_, at) => first + at);
  const most = Math.max(...span.map((year) => counts.get(year) ?? 0));
  return (
    <div aria-hidden="true">
      <div class="year-bars">
        {span.map((year) => {
          const count = counts.get(year) ?? 0;
          return (
            <span
              key={year}
              class="year-bar"
              title={`${year}: ${count}`}
              style={{ '--share': count && Math.max(0.04, count / most) }}
            />
          );
        })}
      </div>
      <div class="row spread muted year-ends">
        <span>{first}</span>
        <span>{last}</span>
      </div>
    </div>
  );
}

function FacetValues({ facet, values }: { facet: Facet; values: Facets[Facet] }): JSX.Element | null {
  const [all, showAll] = useState(false);
  if (values.length === 0) return null;
  const chosen = selection().getAll(facet);
  const first = values.filter(({ value }, at) => at < FIRST_VALUES || chosen.includes(value));
  return (
    <section class="facet">
      <h2>{t.facets[facet]}</h2>
      {facet === 'year' && <YearBars years={values} />}
      <ul>
        {(all ? values : first).map(({ value, count }) => (
          <li key={value}>
            <a href={toggled(facet, value)} aria-current={chosen.includes(value) || undefined} title={value}>
              {facet === 'source' ? <SourceName source={value} /> : <span>{valueName(facet, value)}</span>}
              <small>{figure(count)}</small>
            </a>
          </li>
        ))}
      </ul>
      {first.length < values.length && (
        <Button
          kind="quiet small"
          label={all ? t.fewer : t.more(values.length - first.length)}
          aria-expanded={all}
          onClick={() => showAll(!all)}
        />
      )}
    </section>
  );
}

/** Beside the results on a wide screen; on a phone, behind a button. */
function FacetList({ facets }: { facets: Facets }): JSX.Element {
  const [open, setOpen] = useState(false);
  const id = useId();
  return (
    <aside class="facets" aria-label={t.filters}>
      <Button icon="filter" label={t.filters} aria-expanded={open} aria-controls={id} onClick={() => setOpen(!open)} />
      <div id={id}>
        {FACETS.map((facet) => (
          <FacetValues key={facet} facet={facet} values={facets[facet]} />
        ))}
      </div>
    </aside>
  );
}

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
