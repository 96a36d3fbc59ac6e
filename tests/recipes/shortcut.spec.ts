import { expect, test } from '@playwright/test';
import { siku } from '../support/cli.ts';
import { sikuJson } from '../support/stand-ins.ts';
import { recipeFile } from './recipe-file.ts';
import { serve } from './serve.ts';

const IDS = Array.from({ length: 10 }, (_, at) => at + 11);

/** Each page asks for its own reply. `odd` may answer in its place a request that no page made. */
function shop({ robots = '', odd = () => undefined } = {}) {
  const unanswered = new Set();
  return serve(({ pathname }, { headers }) => {
    const id = Number(/\d+/.exec(pathname));
    if (pathname === '/robots.txt') return { body: robots };
    if (pathname === '/') return IDS.map((id) => `<li><a href="/item/${id}">Pen ${id}</a>`).join('');
    if (pathname.startsWith('/item/') && unanswered.add(id))
      return `<script>fetch('/api/${id}', { headers: { 'x-shop': 'pens' } }).then((reply) => reply.text())</script>`;
    if (headers['x-shop'] !== 'pens') return undefined;
    return (!unanswered.delete(id) && odd(id)) || { json: { name: `Pen ${id}`, colour: `blue ${id}` } };
  });
}

test('details are asked for without rendering only where that gives the same values', async () => {
  const faults = {
    16: { status: 500, body: '' },
    18: { json: { name: 'Pen 18' } },
    19: { json: { name: 'Ink', colour: 'red' } },
  };
  const sites = {
    plain: await shop({ odd: (id) => faults[id] }),
    differs: await shop({ odd: (id) => ({ json: { name: `Pen ${id}`, colour: 'grey' } }) }),
    closed: await shop({ robots: 'User-agent: *\nDisallow: /api/' }),
  };
  const recipes = Object.entries(sites).map(([name, { url }]) =>
    recipeFile({
      name,
      yields: 'records',
      search: { url },
      list: { rows: 'li', ready: 'li', fields: { title: 'a', url: 'a' } },
      detail: { ajax: '/api/', fields: { title: 'name', colour: 'colour' } },
      pace: { interval: 0, tabs: 1 },
    }),
  );
  const { report, home } = await sikuJson(['crawl', '--source', recipes.join(), '--json']);
  for (const { close } of Object.values(sites)) close();
  const { stdout } = await siku(['export', '--pages'], { home });
  const colours = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).data.colour);
  expect([report.complete, colours.sort()]).toEqual([true, IDS.flatMap((id) => Array(3).fill(`blue ${id}`))]);
  const rendered = ({ log }) => log.flatMap((path) => (path.startsWith('/item/') ? Number(path.slice(6)) : []));
  expect(Object.values(sites).map(rendered)).toEqual([[11, 12, 13, 14, 16, 18, 19], IDS, IDS]);
  expect(sites.closed.log.filter((path) => path.startsWith('/api/'))).toHaveLength(IDS.length);
});
