import { createServer } from 'node:http';
import { text as readBody } from 'node:stream/consumers';

/**
 * Stands for the scripts that the captures lack: it posts the grid request for each control, and draws the reply late.
 * As they do, it takes the box's id away for a name, and keeps the order in cookies.
 */
export const PAGE_SCRIPT = `<script>
  const state = { pageNum: 1, pageSize: 20 };
  async function post(text) {
    const Field = document.querySelector('#selectfield')?.value ?? 'SU';
    const QueryJson = JSON.stringify({ QNode: { QGroup: [{ Items: [{ Field, Value: text }] }] } });
    const sortField = /dsorders=(\\w+)/.exec(document.cookie)?.[1] ?? '';
    const body = new URLSearchParams({ ...state, sortField, QueryJson });
    const reply = await fetch('/kns8s/brief/grid', { method: 'POST', body });
    const html = await reply.text();
    if (text === state.text) setTimeout(() => (document.querySelector('#ModuleSearchResult').innerHTML = html), 80);
  }
  document.addEventListener('click', ({ target }) => {
    const entry = target.closest('.search-main li');
    if (/^(AU|AF)$/.test(entry?.dataset.val)) document.querySelector('#txt_search').removeAttribute('id');
    if (entry) return void (document.querySelector('#selectfield').value = entry.dataset.val);
    if (target.closest('.search-btn, .btn-search')) {
      state.text = document.querySelector('#txt_search, .search-input, .majorSearch').value;
      if (window.stray) post(window.stray);
    } else if (target.closest('#PageNext')) state.pageNum = Number(target.dataset.curpage);
    else if (target.closest('#orderList li'))
      for (const cookie of ['dsorders=' + target.closest('li').id, 'dsortypes=DESC']) document.cookie = cookie + '; path=/';
    else if (target.closest('#perPageDiv li') && !window.sizeIsDead) state.pageSize = Number(target.closest('li').dataset.val);
    else return;
    post(state.text);
  });
</script>`;

/** Serves on loopback whatever `answer({ url, form })` gives: HTML, or `{ status, headers, body }`. */
export async function serve(answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, `http://${request.headers.host}`);
    const form = Object.fromEntries(new URLSearchParams(await readBody(request)));
    const reply = (await answer({ url, form })) ?? { status: 404 };
    if (reply.status !== 404) requests.push({ url, form, referer: request.headers.referer });
    const { status = 200, headers = {}, body = '' } = typeof reply === 'string' ? { body: reply } : reply;
    response.writeHead(status, { 'content-type': 'text/html; charset=utf-8', ...headers }).end(body);
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    close: () => new Promise((closed) => server.close(closed).closeAllConnections()),
  };
}
