import { describe, expect, test } from 'vitest';
import { getPages, pagesRevision, storePages, streamPages } from '../../db/pages/pages.ts';
import { updateIndex } from '../../src/search/index/update-index.ts';
import { search } from '../../src/search/search.ts';
import { DIALECTS, withNewLibrary } from '../support/databases.ts';
import { storePapers } from './library.ts';

const page = {
  url: 'https://example.org/a',
  source: 'example.org',
  title: '水利新闻',
  date: '2024-05-01',
  text: `${'前言。'.repeat(200)}今年径流偏少。${'后记。'.repeat(200)}`,
};
const record = { key: '7', source: 'shop', title: '雨量计', text: '', data: { maker: { city: '苏州' }, price: 30 } };

describe.each(DIALECTS)('on %s', (dialect) => {
  test('a page is stored once for its URL, and a record for its key', () =>
    withNewLibrary(dialect, async (db) => {
      const { ids, added } = await storePages(db, [page, record, { ...record, source: 'other' }]);
      expect(added).toBe(3);
      expect(await storePages(db, [record, page])).toEqual({ ids: [ids[1], ids[0]], added: 0 });
      expect(await pagesRevision(db)).toBe(3);
      await storePages(db, [{ ...page, title: '𠀀' }]);
      expect((await getPages(db, ids))[0]).toMatchObject({ ...page, title: '𠀀', data: null });
      const streamed = [];
      for await (const one of streamPages(db, { source: 'shop' })) streamed.push(one);
      expect(streamed).toMatchObject([{ id: ids[1], data: record.data }]);
    }));

  test('pages are found beside papers, under their own key', () =>
    withNewLibrary(dialect, async (db) => {
      await storePapers(db);
      await storePages(db, [page, record]);
      await updateIndex(db);
      const { total, pages } = await search(db, { query: '径流' });
      expect([total, pages.total]).toEqual([1, 1]);
      const [{ url, excerpt, highlights }] = pages.hits;
      expect([url, excerpt.slice(...highlights.excerpt[0])]).toEqual([page.url, '径流']);
      expect(excerpt.length).toBeLessThan(250);
      const count = async (query) => (await search(db, { query })).pages.total;
      expect(await count('苏州')).toBe(1);
      expect(await count('source:example.org year:2024')).toBe(1);
      await storePages(db, [{ ...page, text: '已删除' }]);
      expect(await count('径流')).toBe(0);
    }));
});
