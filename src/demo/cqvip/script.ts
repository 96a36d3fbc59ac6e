import type { BrowserKit } from '../engine/page-script.ts';
import type { CqvipQuery, signatureOf } from './query.ts';
import type { CqvipRecord } from './records.ts';
import type { resultsView } from './results-view.ts';

declare const __NUXT__: {
  data: [
    Partial<Record<'listData' | 'feed', { records: CqvipRecord[] }>> & { searchQueryData: CqvipQuery['conditions'] },
  ];
};

/** Runs in CQVIP's search page. It never updates `__NUXT__`, which describes the first load. */
export function cqvipScript(
  kit: BrowserKit,
  firstQuery: CqvipQuery,
  showResults: typeof resultsView,
  sign: typeof signatureOf,
): void {
  const { html, highlight, find, findAll, onClick, onEnter, redesigned, toggle } = kit;
  const [{ feed, listData = feed, searchQueryData }] = __NUXT__.data;
  let query = { ...firstQuery, conditions: searchQueryData };
  let searchField = 'U';
  let refiningField = 'U';
  let years: [string, number][] = [];
  let allYearsShown = false;
  let latestRequest = 0;

  async function post<Data>(path: string, request: CqvipQuery): Promise<Data | undefined> {
    const body = JSON.stringify(request);
    try {
      const reply = await fetch(path, {
        method: 'POST',
        headers: { 'Content-Type': 'application/json', signature: sign(body) },
        body,
      });
      if (reply.redirected) location.assign(reply.url);
      else if (reply.headers.get('Content-Type')?.startsWith('text/html')) {
        document.body.replaceChildren(document.createRange().createContextualFragment(await reply.text()));
      } else return (await reply.json()).data;
    } catch {
      // A refused or failed request leaves the page as it was.
    }
    return undefined;
  }

  function fillTitles(records: CqvipRecord[]): void {
    const terms = query.conditions.flatMap(({ content }) => content.split(/\s+/));
    findAll('.searchTitle a.title').forEach((anchor, index) => {
      anchor.innerHTML = String(html`${highlight(records[index]?.title ?? '', terms, (hit) => html`<em>${hit}</em>`)}`);
    });
  }

  function drawYears(): void {
    const entries = years.slice(0, allYearsShown ? undefined : 5).map(([year, count]) => {
      const ticked = query.aggsParams.Y.includes(year);
      return html`<label class="el-checkbox${ticked && ' is-checked'}"><input type="checkbox" class="el-checkbox__original" value="${year}" ${ticked && 'checked'}><span class="el-checkbox__label"><span>${year}</span> <span>(${count})</span></span></label>`;
    });
    find('#years').innerHTML = String(
      html`<div data-row><p>年份</p>${entries}${entries.length < years.length && html`<a class="more">更多</a>`}</div>`,
    );
  }

  async function loadFacets(): Promise<void> {
    const facets = await post<{ Y: typeof years; tabs: string[] }>('/newsite/search-ags', query);
    years = facets?.Y ?? [];
    findAll('.menuContent').forEach((count, index) => {
      count.textContent = facets?.tabs[index] ?? '';
    });
    drawYears();
  }

  async function load(change: Partial<CqvipQuery>): Promise<void> {
    const request = ++latestRequest;
    const next = { ...query, page: 1, ...change };
    const data = await post<Partial<Record<'total' | 'hitCount', number> & Record<'rows' | 'feed', CqvipRecord[]>>>(
      '/newsite/advanceSearch',
      next,
    );
    if (!data || request !== latestRequest) return;
    query = next;
    const { hitCount = 0, total = hitCount, rows = data.feed } = data;
    const markup = rows ? String(showResults(kit, query, total, rows)) : '';
    find('.s-list').innerHTML = data.feed ? redesigned(markup) : markup;
    fillTitles(rows ?? []);
    if (change.conditions || change.types) await loadFacets();
    else drawYears();
  }

  function search(): void {
    const content = find('.search-input input').value.trim();
    if (!content) return;
    history.replaceState(null, '', `/search?k=${encodeURIComponent(content)}`);
    void load({ conditions: [{ content, searchField, logicalOperator: 'AND', exact: false }], aggsParams: { Y: [] } });
  }

  function refine(logicalOperator: string): void {
    const content = find('.sed-search input').value.trim();
    const condition = { content, searchField: refiningField, logicalOperator, exact: false };
    if (content) void load({ conditions: [...query.conditions, condition] });
  }

  onClick('[data-warden-event-id=search-button]', search);
  onClick('[data-warden-event-id=second-search]', () => refine('AND'));
  onClick('[data-warden-event-id=second-filter]', () => refine('NOT'));
  onClick('.el-dropdown', () => toggle(find('.el-dropdown-menu')));
  onClick('.el-dropdown-menu__item', (element) => {
    refiningField = element.dataset.value ?? 'U';
    find('.el-dropdown-link').textContent = element.textContent;
  });
  onEnter('.search-input input', search);
  onClick('.object-box', () => toggle(find('.all-object')));
  const awakeAt = performance.now() + Number(find('.object-box').dataset.late);
  onClick('.obj-li', (element) => {
    if (performance.now() < awakeAt) return;
    searchField = element.dataset.value ?? 'U';
    find('.object-box').firstChild?.replaceWith(element.textContent);
  });
  onClick('[data-warden-event-id=tab-change]', (element) => {
    for (const tab of findAll('.search-type .li')) tab.classList.toggle('type-active', element.contains(tab));
    void load(JSON.parse(element.dataset.change ?? '{}'));
  });
  onClick('.pageSelect .el-input', () => toggle(find('.pageSelect .el-select-dropdown')));
  onClick('.el-select-dropdown__item', (element) => void load({ size: Number.parseInt(element.textContent, 10) }));
  onClick('.conditionCss', (element) => void load({ sort: element.dataset.value }));
  onClick('.el-pager .number', (element) => void load({ page: Number(element.textContent) }));
  onClick('.btn-next', () => void load({ page: query.page + 1 }));
  onClick('.btn-prev', () => void load({ page: query.page - 1 }));
  onClick(
    '.btn-quicknext',
    () => void load({ page: Math.min(query.page + 5, Number(find('.el-pager .number:last-child').textContent)) }),
  );
  onClick('#years .more', () => {
    allYearsShown = true;
    drawYears();
  });
  onClick('#years input', (element) => {
    const { value, checked } = element as HTMLInputElement;
    const others = query.aggsParams.Y.filter((year) => year !== value);
    void load({ aggsParams: { Y: checked ? [...others, value] : others } });
  });

  if (listData) {
    fillTitles(listData.records);
    void loadFacets();
  }
}
