import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { load } from 'cheerio';
import { cnki } from '../../scrapers/cnki/index.ts';
import { hasShared, NO_SHARED, sharedPath } from '../support/shared.ts';
import { crawlArgs, exportedPapers, sikuJson } from '../support/stand-ins.ts';
import { detail } from './cnki-pages.ts';
import { PAGE_SCRIPT, serve } from './cnki-site.ts';

test.skip(!hasShared, NO_SHARED);
const capture = (name) => readFileSync(sharedPath('sources/cnki/pages', name), 'utf8');
const expected = (name) => JSON.parse(capture(`${name}.expected.json`));
const listed = (papers) => papers.map(({ title, authors = [], venue }) => [title, authors, venue].join()).sort();

/** The captured search page and lists. Only one row's page was captured, so the others are made up. */
function serveCaptures() {
  const index = capture('results-2026-03-single-page.html');
  const lists = { SU: capture('grid-2026-03-cut.html'), AU: load(index)('#ModuleSearchResult').html() };
  let shown = [];
  return serve(({ url, form }) => {
    if (url.pathname.endsWith('/index')) return index + PAGE_SCRIPT;
    if (url.pathname.endsWith('/grid')) {
      const list = lists[JSON.parse(form.QueryJson).QNode.QGroup[0].Items[0].Field];
      shown = cnki.parse(Buffer.from(list)).hits;
      return list;
    }
    const hit = shown.find(({ link }) => new URL(link.url).searchParams.get('v') === url.searchParams.get('v'));
    if (hit?.id === 'SHIT202602024') return capture('detail-2026-03-journal.html');
    return hit && detail({ filename: hit.id, title: hit.record.title, tip: '', byline: '', abstract: '虚构的摘要。' });
  });
}

test("the command crawls CNKI's real pages by subject and by author", async () => {
  const site = await serveCaptures();
  const crawl = async (keyword, more, home) => {
    const args = crawlArgs({ urls: { cnki: site.url } }, ['--source', 'cnki', '--limit', '20', ...more], keyword);
    const result = await sikuJson(args, { home });
    return { ...result, papers: await exportedPapers(result.home, more.slice(0, 2)) };
  };
  try {
    const subject = await crawl('数字文物', ['--db', 'subject.db', '--sort', 'citations']);
    // A capture stays in the order that it was saved in, which is the one to report.
    expect(subject).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('did not sort by 被引'),
      report: { sources: { cnki: { state: 'limit', total: 1557, listed: 20, sort: '发表时间' } } },
    });
    expect(listed(subject.papers)).toEqual(listed(expected('grid-2026-03-cut').hits));
    const { title, abstract, keywords, doi, pages, affiliations } = expected('detail-2026-03-journal');
    expect(subject.papers.find((paper) => paper.title === title)).toMatchObject({
      abstract,
      keywords,
      doi,
      pages,
      affiliations,
    });

    site.requests.length = 0;
    const author = await crawl('王淑慧', ['--db', 'author.db', '--field', 'author'], subject.home);
    expect(author).toMatchObject({ code: 0, report: { complete: true, papers: 4 } });
    expect(listed(author.papers)).toEqual(listed(expected('results-2026-03-single-page').hits));
    expect(site.requests.flatMap(({ form }) => form.sortField ?? [])).toEqual(['', 'FFD']);
  } finally {
    await site.close();
  }
});
