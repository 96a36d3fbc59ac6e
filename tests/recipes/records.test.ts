import { describe, expect, test } from 'vitest';
import { streamPages } from '../../db/pages/pages.ts';
import { countPapers } from '../../db/papers/read.ts';
import { crawl, resume } from '../../src/crawl/crawl.ts';
import { SkipItemError } from '../../src/errors.ts';
import { buildReport } from '../../src/formats/report/build-report.ts';
import { search } from '../../src/search/search.ts';
import { DIALECTS, withNewLibrary } from '../support/databases.ts';

/** Two pages of two records. `failing` holds the ids whose detail page is gone, and `stop` is called on page 2. */
function notes({ failing = [], stop, says } = {}) {
  const fetched = [];
  const row = (id) => ({
    id,
    link: { url: `http://localhost/${id}` },
    record: { title: `Note ${id}` },
    data: { text: 'cut' },
  });
  const pageOf = (...ids) => ({ state: 'results', total: 4, hits: ids.map(row) });
  const source = {
    ...{
      kind: 'api',
      name: 'notes',
      label: 'Notes',
      yields: 'records',
      language: 'en',
      hosts: ['localhost'],
      sorts: [],
    },
    defaults: { intervalSeconds: 0, timeoutSeconds: 30, dailyBudget: 100 },
    translate: () => ({ text: 'all', where: 'here', field: 'any', sort: 'own', unexpressed: [] }),
    controller: () => ({
      search: async () => pageOf('a', 'b'),
      next: async () => stop?.() ?? pageOf('c', 'd'),
      async detail(hit) {
        if (failing.includes(hit.id)) throw new SkipItemError('gone');
        fetched.push(hit.id);
        return {
          state: 'detail',
          hit: { ...hit, data: { text: `whole ${hit.id}`, colour: 'vermilion' }, ...says?.(hit) },
        };
      },
    }),
  };
  return { fetched, sources: [source], leaveNoTrace: true };
}

const searchFor = (word) => ({ kind: 'keywords', keywords: [word], field: 'subject' });
const request = { searches: [searchFor('x')], sources: ['notes'] };
const WHOLE = ['whole a', 'whole b', 'whole c', 'whole d'];

async function textsIn(db) {
  const texts = [];
  for await (const { text } of streamPages(db)) texts.push(text);
  return texts;
}

describe.each(DIALECTS)('free-form records on %s', (dialect) => {
  test('are searchable pages and no papers, each fetched once however many searches list it', () =>
    withNewLibrary(dialect, async (db) => {
      const site = notes();
      const report = await crawl(db, { ...request, searches: [searchFor('x'), searchFor('y')] }, site);
      expect(report).toMatchObject({ complete: true, papers: 0, records: { count: 4, added: 4 } });
      expect(report.sources.notes).toMatchObject({ total: 8, listed: 8, details: 4 });
      expect(site.fetched).toHaveLength(4);
      expect(await textsIn(db)).toEqual(WHOLE);
      expect(await countPapers(db)).toBe(0);
      expect((await search(db, { query: 'vermilion' })).pages.total).toBe(4);
      await expect(buildReport(db)).rejects.toThrow("no part of a review's counts");

      const again = await crawl(db, request, notes({ failing: ['b'] }));
      expect(again).toMatchObject({ complete: false, state: 'partial', records: { count: 4, added: 0 } });
      expect(await textsIn(db)).toEqual(WHOLE);
    }));

  test('keep the value of a field that went empty everywhere, and lose one that others still have', () =>
    withNewLibrary(dialect, async (db) => {
      await crawl(db, request, notes());
      const warnings = [];
      const says = ({ id }) =>
        id === 'd'
          ? { data: { colour: 'teal' }, blank: ['text'] }
          : { data: {}, blank: ['text', 'colour'], showsId: true };
      await crawl(db, request, { ...notes({ says }), onEvent: ({ message }) => message && warnings.push(message) });
      expect(await textsIn(db)).toEqual(WHOLE);
      const fields = [];
      for await (const { data } of streamPages(db)) fields.push(data);
      expect(fields).toEqual([{ id: 'a' }, { id: 'b' }, { id: 'c' }, { colour: 'teal' }]);
      expect(warnings).toEqual([expect.stringContaining('on every detail page: text.')]);
    }));

  test('are resumed where the run stopped', () =>
    withNewLibrary(dialect, async (db) => {
      const stopper = new AbortController();
      const stopped = await crawl(db, request, { ...notes({ stop: () => stopper.abort() }), signal: stopper.signal });
      expect(stopped).toMatchObject({ complete: false, records: { count: 2 } });
      const lacking = await resume(db, stopped.run, notes({ failing: ['c'] }));
      expect(lacking.sources.notes).toMatchObject({ listed: 4, details: 3, missingDetails: 1 });
      const site = notes();
      expect(await resume(db, stopped.run, site)).toMatchObject({ complete: true, records: { count: 4, added: 4 } });
      expect(site.fetched).toEqual(['c']);
      expect(await textsIn(db)).toEqual(WHOLE);
    }));
});
