import type { INamespace } from 'protobufjs';
import type { BrowserKit } from '../engine/page-script.ts';
import type { Resource } from './messages.ts';
import type { WanfangQuery } from './query.ts';
import type { detailView, resultsView, SearchReply } from './views.ts';

declare const protobuf: typeof import('protobufjs');

/** Runs in every Wanfang page. */
export function wanfangScript(
  kit: BrowserKit,
  schema: INamespace,
  showResults: typeof resultsView,
  showDetail: typeof detailView,
): void {
  const { html, find, onClick, onEnter, redesigned, toggle } = kit;
  const messages = protobuf.Root.fromJSON(schema);
  const output = find('#output');
  const { start, scope = 'paper', id } = output.dataset;
  const parameters = new URLSearchParams(location.search);
  // `p` is reported to be ignored, so it is.
  const query: WanfangQuery = {
    scope,
    text: '',
    filters: [],
    page: 1,
    size: [20, 30, 50].find((size) => String(size) === parameters.get('s')) ?? 20,
  };
  let latestRequest = 0;

  /** The reply's message as bytes, or nothing if the call failed or met a challenge. */
  async function call(path: string, name: string, message: object): Promise<Uint8Array | undefined> {
    const payload = messages.lookupType(name).encode(message).finish();
    const body = new Uint8Array([0, 0, 0, 0, 0, ...payload]);
    new DataView(body.buffer).setUint32(1, payload.length);
    try {
      const reply = await fetch(path, {
        method: 'POST',
        headers: { 'Content-Type': 'application/grpc-web+proto', 'X-Grpc-Web': '1' },
        body,
      });
      if (reply.redirected) location.assign(reply.url);
      if (reply.redirected || !reply.ok) return undefined;
      const frames = await reply.arrayBuffer();
      return new Uint8Array(frames, 5, new DataView(frames).getUint32(1));
    } catch {
      return undefined;
    }
  }

  const decode = <Message>(name: string, bytes: Uint8Array = new Uint8Array()): Message =>
    messages.lookupType(name).decode(bytes) as Message;

  async function search(change: Partial<WanfangQuery>): Promise<void> {
    Object.assign(query, { page: 1 }, change);
    const request = ++latestRequest;
    const bytes = await call('/SearchService.SearchService/search', 'SearchRequest', { query, interfaceType: 1 });
    if (request !== latestRequest) return;
    const reply = decode<SearchReply>('SearchReply', bytes);
    const tip = reply.message || (reply.status ? (start === 'search' ? '没有检索到数据' : '没有命中的记录') : '');
    const renamed = decode<SearchReply>('Redesigned', bytes);
    if (renamed.total) output.innerHTML = redesigned(String(showResults(kit, renamed, query.page, query.size)));
    else if (reply.total) output.innerHTML = String(showResults(kit, reply, query.page, query.size));
    else output.innerHTML = String(html`${tip && html`<div class="tip-content">${tip}</div>`}`);
  }

  async function openDetail(): Promise<void> {
    const bytes = await call('/Detail.DetailService/getDetailInFormation', 'DetailRequest', { type: scope, id });
    if (!bytes) return;
    const [renamed] = decode<SearchReply>('Redesigned', bytes).resources;
    const detail = renamed ?? decode<{ detail: Resource | null }>('DetailReply', bytes).detail ?? ({} as Resource);
    const markup = String(showDetail(kit, detail));
    output.innerHTML = renamed ? redesigned(markup) : markup;
    const entry = detail.article ?? detail.thesis ?? detail.conference;
    if (entry)
      document.title = `${entry.titles[0]}-${detail.thesis ? '学位' : detail.article ? '期刊' : '会议'}-万方数据知识服务平台`;
  }

  function submitForm(): void {
    const chosen = (within: Element, selector: string): string =>
      within.querySelector(`${selector} .ivu-select-selected-value`)?.textContent ?? '';
    const operators: Record<string, string> = { 与: 'and', 或: 'or', 非: 'not' };
    const terms = [...document.querySelectorAll('#advanced-form > div')].flatMap((row) => {
      const term = row.querySelector<HTMLInputElement>('.ivu-input')?.value.trim();
      return term ? [[operators[chosen(row, '.search-option:not(.field)')], `${chosen(row, '.field')}:(${term})`]] : [];
    });
    const isExpert = find('#expert-form').style.display !== 'none';
    const years = [...document.querySelectorAll('.hrafwidth .ivu-select-selected-value')].map((year) =>
      year.textContent.replace(/\D/g, ''),
    );
    const text = isExpert ? find('#queryInput').value : terms.flat().slice(1).join(' ');
    void search({ text, filters: years.some(Boolean) ? [{ field: 'Date', values: years }] : [] });
  }

  onEnter('#search-input', () => location.assign(`/${scope}?q=${encodeURIComponent(find('#search-input').value)}`));
  onClick('.pager', (element) => void search({ page: Number(element.textContent) }));
  onClick('.next', () => void search({ page: query.page + 1 }));
  onClick('.prev', () => void search({ page: query.page - 1 }));
  onClick('.cur-text, .ivu-select-selection', (element) => toggle(element.nextElementSibling as HTMLElement));
  onClick('.select-box li', (element) => void search({ size: Number(element.textContent.replace(/\D/g, '')) }));
  onClick('.title-area .title', (element) => {
    const [type, ...rest] = (element.nextElementSibling?.textContent ?? '').split('_');
    window.open(`/${type}/${encodeURIComponent(rest.join('_'))}`);
  });
  onClick('.ivu-select-item', (element) => {
    element.closest('.ivu-select')?.querySelector('.ivu-select-selected-value')?.replaceChildren(element.textContent);
    toggle(element.closest('.ivu-select-dropdown') as HTMLElement);
  });
  onClick('.resource-item:not(.checkAll)', (element) => element.classList.toggle('active'));
  onClick('[data-form]', (element) => {
    for (const form of ['advanced', 'expert'])
      find(`#${form}-form`).style.display = form === element.dataset.form ? '' : 'none';
  });
  onClick('.submit-btn', submitForm);

  if (start === 'detail') void openDetail();
  if (start === 'search') {
    const facets: Record<string, { value: string[] }>[] = JSON.parse(parameters.get('facet') ?? '[]');
    const filters = facets.flatMap((facet) =>
      Object.entries(facet).map(([field, { value }]) => ({ field, values: value.map(String) })),
    );
    void search({ text: parameters.get('q') ?? '', filters });
  }
}
