import { describe, expect, test } from 'vitest';
import { saveLacks, storedReadingOf, storePages } from '../../db/pages/pages.ts';
import { addVisits, countVisits, hasCopy, pageIdsOfRuns, saveVisit } from '../../db/pages/visits.ts';
import { sketchOf } from '../../src/site/article/sketch-of.ts';
import { Frontier } from '../../src/site/frontier.ts';
import { Scope } from '../../src/site/links/scope.ts';
import { DIALECTS, withNewLibrary } from '../support/databases.ts';

const SITE = 'https://site.example';
const STORY = Array.from({ length: 300 }, (_, n) => String.fromCodePoint(0x4e00 + n * 7)).join('');

describe.each(DIALECTS)('on %s', (dialect) => {
  test("the frontier holds each page once, in the caller's order, and takes a shorter way to one", () =>
    withNewLibrary(dialect, async (db) => {
      const request = { url: SITE, depth: 3 };
      const frontier = new Frontier(1, request, new Scope(request), {
        priorityOf: ({ text }) => ({ good: -1, fair: 0 })[text],
      });
      const links = Object.entries({ '/a': 'fair', '/a?utm_id=1': 'fair', '/b': 'good', '/c': 'bad' }).map(
        ([path, text]) => ({ url: SITE + path, text }),
      );
      const pending = async () =>
        (await frontier.tasks.list(db, 'pending')).map(({ key, payload }) => `${key} ${payload.depth}`);
      expect([await frontier.offer(db, { links, depth: 3 }), await frontier.offer(db, { links, depth: 3 })]).toEqual([
        2, 0,
      ]);
      expect(await pending()).toEqual(['site.example/b 3', 'site.example/a 3']);
      await frontier.tasks.settle(db, ['site.example/a', 'site.example/b']);
      await frontier.offer(db, { links: links.slice(0, 1), depth: 2 });
      expect(await pending()).toEqual(['site.example/a 2']);
    }));

  test('a page counts once, and is found by its copies', () =>
    withNewLibrary(dialect, async (db) => {
      const page = { url: SITE, source: 'site.example', title: '题', text: `${STORY} 金额 137 浏览 17` };
      const [pageId] = (await storePages(db, [page])).ids;
      const visit = { key: 'a', url: SITE, outcome: 'stored', pageId, sketch: sketchOf(page) };
      await addVisits(db, 1, [{ key: 'a', url: SITE, outcome: 'too-deep' }]);
      expect([await saveVisit(db, 1, visit), await saveVisit(db, 1, visit)]).toEqual([true, false]);
      expect(await countVisits(db, 1)).toEqual([{ outcome: 'stored', count: 1, example: SITE }]);
      expect(await pageIdsOfRuns(db, [1])).toEqual(new Set([pageId]));

      const isCopy = (change) => hasCopy(db, 1, 'b', sketchOf({ ...page, ...change }));
      expect(await isCopy({ text: `${STORY} 金额 137 浏览 18` })).toBe(true);
      for (const change of [{ title: '别题' }, { date: '2024-03-02' }, { text: `${STORY} 金额 274 浏览 17` }])
        expect(await isCopy(change)).toBe(false);

      await saveLacks(db, pageId, [7]);
      expect(await storedReadingOf(db, SITE)).toEqual({ title: page.title, text: page.text, lacks: [7] });
      await saveLacks(db, pageId, []);
      expect((await storedReadingOf(db, SITE)).lacks).toEqual([]);
    }));
});
