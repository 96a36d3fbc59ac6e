import { once } from 'node:events';
import { createServer } from 'node:http';
import { streamPages } from '../../db/pages/pages.ts';
import { search } from '../../src/search/search.ts';
import { siteReport } from '../../src/site/site-report.ts';
import { html, linksTo, redirect } from '../site/serve.ts';
import { withLibraryAt } from './library-state.ts';

const NOTICE = '<p>This site is made up, and so is all that its pages have to say.</p>';
const SCRIPT = `fetch('/data' + location.pathname).then((reply) => reply.ok && reply.text())
  .then((text) => text && document.querySelector('main').insertAdjacentHTML('beforeend', text))`;

const story = (name) => `<p>${Array.from({ length: 40 }, (_, at) => `${name}${at}`).join(' ')}, in a fable.</p>`;
const page = (name, ...links) => ({ on: 'page', body: html(name, story(name) + linksTo(...links)) });
/** A script and a request for data give it its text and links. Before that it is blank, or has what all of them have. */
const drawn = (name, shell, ...links) => ({
  [`/${name}`]: { on: 'page', body: html(name, `<main>${shell}</main><script src="/app.js"></script>`) },
  [`/data/${name}`]: { on: 'data', body: story(name) + linksTo(...links) },
});

/** Most pages have only one way to them, so that a link which is lost shows. */
const ROUTES = {
  '/robots.txt': { on: 'robots', type: 'text/plain', body: 'User-agent: *\nDisallow: /closed' },
  '/sitemap.xml': { on: 'sitemap', type: 'text/xml', body: '<urlset><url><loc>/orphan</loc></url></urlset>' },
  '/app.js': { on: 'script', type: 'text/javascript', body: SCRIPT },
  '/': page('home', '/alder', '/birch', '/cedar', '/elm', '/fir', '/old', '/alias', '/gone', '/closed'),
  '/alder': page('alder', '/alder?print', '/'),
  '/alder?print': page('alder'),
  '/birch': page('birch', '/hazel'),
  ...drawn('cedar', '', '/larch'),
  ...drawn('elm', NOTICE, '/maple'),
  ...drawn('fir', NOTICE),
  ...drawn('hazel', NOTICE),
  '/larch': page('larch'),
  '/maple': page('maple', '/birch'),
  '/old': { on: 'page', ...redirect('/new') },
  '/new': page('new'),
  '/alias': { on: 'page', ...redirect('/birch') },
  '/gone': { on: 'page', status: 404, body: 'Not found' },
  '/closed': page('closed'),
  '/orphan': page('orphan'),
};

function answer(response, { status = 200, type = 'text/html', headers, body = '' }, fault) {
  if (fault === 'stall') return;
  if (fault === '429' || fault === '503') return response.writeHead(Number(fault)).end(story('busy'));
  const sent = { 'content-type': type, 'content-length': body.length, 'cache-control': 'no-store', ...headers };
  response.writeHead(status, sent);
  if (fault === 'cut') response.write(body.slice(0, body.length * 0.7), () => response.destroy());
  else response.end(body);
}

/** The site's own address differs from round to round, and either of two copies may be the one that is kept. */
const pathOf = (url) => new URL(url).pathname;

/** A loopback site for `siku site`. A fault lets `after` requests of the kind `on` through, and strikes the next `count`. */
export async function startWholeSite(siteFaults, stallSeconds) {
  let faults = siteFaults.map((fault) => ({ ...fault }));
  const log = [];
  const server = createServer(({ url }, response) => {
    const route = ROUTES[url];
    if (!route) return response.writeHead(404).end();
    const due = faults
      .filter((fault) => fault.on === route.on && fault.after-- <= 0)
      .find((fault) => fault.count-- > 0);
    log.push({ path: url, fault: due?.kind });
    answer(response, route, due?.kind);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const timeout = faults.some(({ kind }) => kind === 'stall') ? ['--timeout', String(stallSeconds)] : [];
  return {
    args: ['site', `http://127.0.0.1:${server.address().port}/`, '--interval', '0', '--json', ...timeout],
    config: '',
    requests: () => log,
    heal: () => {
      faults = [];
    },
    close: () => server.close().closeAllConnections(),
    stateOf: (location) =>
      withLibraryAt(location, async (db) => {
        const { run, url, others, ...report } = await siteReport(db, 1);
        const state = {
          run: report,
          'hits of a search': (await search(db, { query: 'fable' })).pages?.total,
          'asked for against robots.txt': log.some(({ path }) => path === '/closed'),
        };
        for (const [outcome, { count }] of Object.entries(others)) state[outcome] = count;
        for await (const { id, addedAt, source, url, ...page } of streamPages(db))
          state[pathOf(url)] = [...(state[pathOf(url)] ?? []), page];
        return state;
      }),
  };
}
