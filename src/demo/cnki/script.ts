import type { BrowserKit } from '../engine/page-script.ts';

/** Runs in every CNKI page. */
export function cnkiScript({ find, findAll, onClick, onEnter, toggle }: BrowserKit): void {
  const { root, language, start } = find('#stand-in').dataset;
  const [summary] = findAll('#ChDivSummary');
  if (summary && summary.textContent.length > 100) summary.textContent = `${summary.textContent.slice(0, 100)}...`;

  const firstState = {
    classid: find('#classid').value,
    rlang: 'BOTH',
    page: 1,
    size: '20',
  };
  const state = {
    ...firstState,
    items: [] as object[],
    dates: [] as object[],
    years: [] as string[],
    categories: [] as string[],
    searchType: 2,
    aside: '',
  };
  let latestRequest = 0;
  const remembered = (name: string): string => new RegExp(`(?:^|; )${name}=(\\w*)`).exec(document.cookie)?.[1] ?? '';

  function post(path: string, searchFrom: number, fields: Record<string, string> = {}): Promise<Response> {
    const isAll = state.classid === firstState.classid;
    const group = (Key: string, Items: object[]): object[] =>
      Items.length ? [{ Key, Title: '', Logic: 0, Items, ChildItems: [] }] : [];
    const ticked = (Field: string, values: string[]): object[] =>
      values.map((Value) => ({ Key: Value, Field, Operator: 'DEFAULT', Logic: 1, Value }));
    const categories = group('LYBSM', ticked('LYBSM', state.categories)).map((child) => ({
      Key: 'SCDBGroup',
      Logic: 0,
      Items: [],
      ChildItems: [child],
    }));
    const QueryJson = JSON.stringify({
      Platform: '',
      Resource: find(`a[classid="${state.classid}"]`).getAttribute('resource'),
      Classid: state.classid,
      Products: '',
      QNode: {
        QGroup: [
          ...group('Subject', state.items),
          ...group('ControlGroup', state.dates),
          ...group('MutiGroup', ticked('YE', state.years)),
          ...categories,
        ],
      },
      ExScope: 1,
      SearchType: state.searchType,
      Rlang: state.rlang,
      KuaKuCode: isAll ? find('#CheckedDB').value : '',
      Expands: {},
      SearchFrom: searchFrom,
    });
    const body = new URLSearchParams({ QueryJson, ...fields, language: language ?? '' });
    return fetch(root + path, { method: 'POST', headers: { 'X-Requested-With': 'XMLHttpRequest' }, body });
  }

  async function load(searchFrom: number, change: Partial<typeof state>): Promise<void> {
    Object.assign(state, { page: 1 }, change);
    if (state.items.length === 0) return;
    const request = ++latestRequest;
    const isNew = searchFrom < 4;
    let markup =
      '<div id="briefBox"><p class="no-content" data-val="XMLHttpRequest Error">抱歉，暂无数据，请稍后重试。</p></div>';
    try {
      const reply = await post('/kns8s/brief/grid', searchFrom, {
        boolSearch: String(isNew),
        pageNum: String(state.page),
        pageSize: state.size,
        sortField: remembered('dsorders') || (isNew ? '' : 'PT'),
        sortType: remembered('dsortypes') || (isNew ? '' : 'desc'),
        dstyle: 'listmode',
        boolSortSearch: String(searchFrom === 5),
        aside: state.aside,
        searchFrom: '资源范围：总库',
        ...(isNew ? { CurPage: '1' } : { turnpage: find('#hidTurnPage').value }),
      });
      if (reply.redirected) return location.assign(reply.url);
      if (reply.ok) markup = await reply.text();
    } catch {
      // As on the real site, a failed call is shown as "no data".
    }
    if (request !== latestRequest) return;
    find('#ModuleSearchResult').innerHTML = markup;
    if (isNew && state.classid === firstState.classid) countKinds();
  }

  function countKinds(): void {
    const counts = JSON.parse(findAll('#hidGroupCount')[0]?.getAttribute('value') ?? '{}');
    for (const tab of document.querySelectorAll<HTMLElement>('a[classid]')) {
      const codes = tab.dataset.chs?.split(',') ?? [];
      tab.querySelector('em')?.replaceChildren(String(codes.reduce((sum, code) => sum + Number(counts[code] ?? 0), 0)));
    }
  }

  async function loadFacets(): Promise<void> {
    find('#divGroup').innerHTML = await (await post('/kns8s/group/result', 2)).text();
  }

  function search(change: Partial<typeof state>, searchFrom = 1): void {
    find('#divGroup').replaceChildren();
    void load(searchFrom, { years: [], categories: [], ...change }).then(loadFacets);
  }

  function searchBox(): void {
    const Field = find('#selectfield').value;
    const choice = find(`.search-main li[data-val="${Field}"] a`);
    const [Value, Title] = [find('input.search-input').value.slice(0, 100), choice.textContent];
    search({
      items: [{ Field, Value, Operator: choice.getAttribute('value'), Logic: 0, Title }],
      aside: `${Title}：${Value}`,
    });
  }

  function searchFromHome(): void {
    const korder = find('#DBFieldList .cur').getAttribute('value') ?? '';
    const query = new URLSearchParams({
      crossids: find('#CheckedDB').value,
      korder,
      kw: find('#txt_SearchText').value.trim(),
    });
    location.assign(`${root}/kns8s/defaultresult/index?${query}${language ? `&language=${language}` : ''}`);
  }

  function select(element: HTMLElement, among: string): void {
    for (const other of document.querySelectorAll(among)) other.classList.toggle('cur', other === element);
  }

  onClick('.sort-default', (element) => toggle(element.nextElementSibling as HTMLElement));
  onClick('.reopt li', (element) => {
    select(element, '.reopt li');
    find('.reopt .sort-default span').textContent = element.textContent;
    const { val: field } = element.dataset;
    if (field) {
      find('#selectfield').value = field;
      if (['SU', 'TKA', 'KY', 'TI', 'FT', 'AB'].includes(field)) find('input.search-input').id = 'txt_search';
      else find('input.search-input').removeAttribute('id');
    }
    toggle(find('.reopt .sort-list'));
  });
  onClick('div.search-btn', searchFromHome);
  onEnter('#txt_SearchText', searchFromHome);
  onClick('.search-main input.search-btn', searchBox);
  onEnter('input.search-input', searchBox);
  onClick('li[name=majorSearch]', () => find('#expert-form').removeAttribute('hidden'));
  onClick('input.btn-search:not([data-dead])', () => {
    const Value = find('textarea.majorSearch').value;
    const [from, to] = [find('[placeholder=起始年]').value, find('[placeholder=结束年]').value];
    const dates =
      from || to
        ? [{ Field: 'PT', Operator: 7, Logic: 0, Value: from && `${from}-01-01`, Value2: to && `${to}-12-31` }]
        : [];
    search({
      items: [{ Key: 'Expert', Field: 'EXPERT', Operator: 0, Logic: 0, Value }],
      dates,
      searchType: 4,
      aside: Value,
    });
  });
  onClick('a[data-curpage]', (element) => void load(4, { page: Number(element.dataset.curpage) }));
  onClick('#perPageDiv li', (element) => void load(4, { size: element.dataset.val }));
  onClick('#orderList li', (element) => {
    const reverses = element.matches('.DESC.cur[data-onlydesc=BOTH]');
    for (const cookie of [`dsorders=${element.dataset.sort}`, `dsortypes=${reverses ? 'asc' : 'desc'}`]) {
      // biome-ignore lint/suspicious/noDocumentCookie: the next request must already see it.
      document.cookie = `${cookie}; path=/; max-age=86400`;
    }
    void load(5, {});
  });
  onClick('a[classid]', (element) => {
    select(element, 'a[classid]');
    find('#classid').value = element.getAttribute('classid') ?? '';
    search({ classid: find('#classid').value });
  });
  onClick('.switch-ChEn a', (element) => {
    select(element, '.switch-ChEn a');
    search({ rlang: element.dataset.val?.toUpperCase() });
  });
  onClick('dl[groupid] a', (element) => (element.previousElementSibling as HTMLElement).click());
  onClick('dl[groupid] input', () => {
    const ticked = (field: string): string[] =>
      [...document.querySelectorAll<HTMLInputElement>(`dl[groupid=${field}] :checked`)].map(({ value }) => value);
    void load(2, { years: ticked('YE'), categories: ticked('LYBSM') });
  });
  if (start === 'search') searchBox();
}
