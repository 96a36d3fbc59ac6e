import { expect, test } from 'vitest';
import { saveVisit } from '../../db/pages/visits.ts';
import { crawlSite, resumeSite } from '../../src/site/crawl-site.ts';
import { pageTasks, taskFor } from '../../src/site/frontier.ts';
import { sitePaces } from '../../src/site/hosts.ts';
import { SiteVisitor } from '../../src/site/site-visitor.ts';
import { withNewLibrary } from '../support/databases.ts';
import { serve } from './serve.ts';

/** robots.txt and sitemaps are really read. Pages are not: the first links to `links`, and only /fails fails. */
const withoutBrowser = (links = []) => ({
  sharePages(context, request) {
    const { db, runId } = context;
    const tasks = pageTasks(runId);
    const real = SiteVisitor.open(context, request);
    return {
      paceOf: sitePaces(context, request),
      findSitemaps: async () => (await real).findSitemaps(),
      visitSitemap: async (task) => (await real).visitSitemap(task),
      close: async () => (await real).close(),
      async visit({ key, payload: { url } }) {
        const failure = url.endsWith('/fails') ? { state: 'failed', reason: url } : undefined;
        if (!failure) await saveVisit(db, runId, { key, url, outcome: 'stored' });
        await tasks.add(
          db,
          links.map((path) => taskFor({ url: new URL(path, url).href, depth: 1 })),
        );
        await tasks.settle(db, [key], failure);
        return { failure, isNewPage: !failure, queued: 0 };
      },
    };
  },
});

test('a run that reaches its limit is done, although a page on the way failed', () =>
  withNewLibrary('sqlite', async (db) => {
    const request = { url: (await serve({})).url, intervalSeconds: 0, limit: 2 };
    const report = await crawlSite(db, request, withoutBrowser(['/fails', '/a', '/b']));
    expect(report).toMatchObject({ state: 'done', complete: false, pages: 2, failed: 1 });
  }));

test.concurrent.each([
  ['/robots.txt', 500],
  ['/sitemap.xml', 502],
  ['/sitemap.xml', 503],
])('while %s answers %i, the pages that a sitemap may list keep the run partial', (path, status) =>
  withNewLibrary('sqlite', async (db) => {
    const sitemap = '<urlset><url><loc>/orphan</loc></url></urlset>';
    const routes = { '/sitemap.xml': sitemap, [path]: { status, headers: { 'retry-after': '0' } } };
    // A timeout need not be a whole number of milliseconds.
    const request = { url: (await serve(routes)).url, intervalSeconds: 0, timeoutSeconds: 20.0005 };
    const report = await crawlSite(db, request, withoutBrowser());
    expect(report).toMatchObject({ state: 'partial', complete: false, pages: 1 });
    expect(report.reasons[0]).toContain(path);

    Object.assign(routes, { [path]: undefined, '/sitemap.xml': sitemap });
    expect(await resumeSite(db, report.run, withoutBrowser())).toMatchObject({ complete: true, pages: 2 });
  }),
);

test('sitemaps wait for a start page that has tries left, since it may yet widen the scope', () =>
  withNewLibrary('sqlite', async (db) => {
    const site = await serve({});
    const askedAtEachTry = [];
    const onEvent = ({ type }) => type === 'pages' && askedAtEachTry.push(site.log.length);
    await crawlSite(db, { url: `${site.url}/fails`, intervalSeconds: 0 }, { ...withoutBrowser(), onEvent });
    expect([askedAtEachTry, site.paths()]).toEqual([
      [0, 0, 0],
      ['/robots.txt', '/sitemap.xml'],
    ]);
  }));
