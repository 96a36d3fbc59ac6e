import { expect, test } from 'vitest';
import { up } from '../../db/migrations/11-derive-papers.ts';
import { getPaper } from '../../db/papers/read.ts';
import { storeObservations } from '../../db/papers/store.ts';
import { updateIndex } from '../../src/search/index/update-index.ts';
import { search } from '../../src/search/search.ts';
import { DIALECTS, withNewLibrary } from '../support/databases.ts';
import { namesFound, observe } from './library.ts';

const RECORDS = {
  trial: {
    title: 'Needles after a fall',
    authors: ['张三'],
    year: 2020,
    keywords: ['needling'],
    subjects: ['Stroke Rehabilitation', '卒中'],
    publicationTypes: ['Journal Article', 'Randomized Controlled Trial'],
  },
  edited: { title: '风筝综述', type: 'book', editors: ['李四'], year: 2022 },
  early: { title: '风筝的受力', onlineFirst: true },
  undated: { title: '纸鸢考' },
};
const withPapers = (dialect, use) =>
  withNewLibrary(dialect, async (db) => {
    await storeObservations(
      db,
      Object.entries(RECORDS).map(([name, record]) => observe(name, record)),
    );
    await use(db);
  });

test.each(DIALECTS)('headings, publication types and editors are found on %s', (dialect) =>
  withPapers(dialect, async (db) => {
    for (const query of ['stroke', 'mesh:rehabilitation', '主题词:卒中', 'randomized controlled trial', '主题：卒中'])
      expect(await namesFound(db, query), query).toEqual(['trial']);
    for (const query of ['李四', 'author:李四']) expect(await namesFound(db, query)).toEqual(['edited']);
    expect(await namesFound(db, 'article')).toEqual([]);
  }),
);

test('papers that a year filter leaves out for having no year are counted, and online-first ones are newest', () =>
  withPapers('sqlite', async (db) => {
    const counts = async (query, filters) => {
      const { total, undated } = await search(db, { query, filters });
      return [total, undated];
    };
    expect(await counts('year:2015..')).toEqual([2, 2]);
    expect(await counts('风筝 year:2022')).toEqual([1, 1]);
    expect(await counts('风筝', { year: ['2022'] })).toEqual([1, 1]);
    expect(await counts('year:2022 OR 纸鸢')).toEqual([2, 1]);
    expect(await counts('NOT year:1000..')).toEqual([2, 0]);
    expect(await counts('风筝')).toEqual([2, 0]);
    expect(await namesFound(db, '', { sort: 'date' })).toEqual(['early', 'edited', 'trial', 'undated']);
  }));

test('what looks like syntax is searched as text, with a hint', () =>
  withPapers('sqlite', async (db) => {
    const meant = async (query) => (await search(db, { query })).hints.map((hint) => hint.meant);
    expect(await meant('作着:张三')).toEqual(['作者:张三']);
    expect(await meant('第一作者：张三')).toEqual(['作者:张三']);
    expect(await meant('needl*')).toEqual(['needl']);
    expect(await meant('titel:kites')).toEqual(['title:kites']);
    expect(await meant('风筝 -综述')).toEqual(['NOT 综述']);
    expect(await namesFound(db, '风筝 -综述')).toEqual(['edited']);
    for (const query of ['(R)-ketamine', 'at -20 C', 'COVID-19', '纸鸢:一个考察', '"风筝 -综述"'])
      expect(await meant(query), query).toEqual([]);
  }));

test.each(DIALECTS)('an upgrade derives stored papers again, and search sees it, on %s', (dialect) =>
  withNewLibrary(dialect, async (db) => {
    await storeObservations(db, [
      observe('old', { title: '风筝', authors: ['张三(指导)'], venue: '虚构', issue: '2' }),
    ]);
    const paper = JSON.stringify({ ...(await getPaper(db, 1)), type: 'other', authors: ['张三(指导)'] });
    await db.sql.updateTable('papers').set({ paper }).execute();
    await updateIndex(db);
    await db.write(up);
    expect(await namesFound(db, 'type:journal author:张三')).toEqual(['old']);
  }),
);
