import { expect, test } from 'vitest';
import { citationOf } from '../../src/formats/export/export-papers.ts';
import { recordsIn } from '../import/read.ts';
import { ARTICLE, exported, exportedBytes, paperWith } from './papers.ts';

const CHAPTER = {
  type: 'chapter',
  title: 'Folding kites',
  authors: ['Marsh, Ida'],
  editors: ['Holt, Eve', 'Zhang, Xiaohe'],
  venue: 'A Book of Winds',
  publisher: 'Example Press',
  year: 2014,
  pages: '61-75',
};
const HEADINGS = {
  subjects: ['Stroke', 'Aged, 80 and over'],
  publicationTypes: ['Clinical Trial, Phase II', 'Review'],
};

test('a chapter is cited in its book, and an edited book under its editors', () => {
  const chapter = paperWith({ ...CHAPTER, place: 'Leeds' });
  expect(citationOf(chapter, 'gbt7714-2015')).toBe(
    'MARSH I. Folding kites[M]//HOLT E, ZHANG X H. A Book of Winds. Leeds: Example Press, 2014: 61-75.',
  );
  expect(citationOf(chapter, 'gbt7714-2025')).toBe(
    'Marsh I. Folding kites[M]//Holt E，Zhang Xiaohe. A Book of Winds. Leeds：Example Press，2014：61-75.',
  );
  expect(citationOf(chapter, 'ris')).toMatch(/^TY {2}- CHAP.*A2 {2}- Holt, Eve.*T2 {2}- A Book of Winds/s);
  expect(citationOf(chapter, 'bibtex')).toMatch(/^@incollection.*editor = \{Holt, Eve and Zhang, Xiaohe\}.*booktitle/s);
  const book = paperWith({ type: 'book', title: '风筝谱', editors: ['张三'], publisher: '示例出版社', year: 2014 });
  expect(citationOf(book, 'gbt7714-2015')).toBe('张三. 风筝谱[M]. 示例出版社, 2014.');
});

test.each([
  ['Wang, Xian', 'WANG X'],
  ["Wang, Xi'an", 'WANG X A'],
  ['Li, Jiang-Ning', 'LI J N'],
  ['Liu, Yongan', 'LIU Y A'],
  ['Zang, Tianzhu', 'ZANG T Z'],
  ['Ouyang, Qingshan', 'OUYANG Q S'],
  ['Chen, Peter', 'CHEN P'],
  ['Chen, Linda', 'CHEN L'],
  ['Wu, Maria', 'WU M'],
  ['Wang XE', 'WANG X E'],
  ['Godard, Jean-Luc', 'GODARD J-L'],
])('in 2015, %s has the initials %s', (author, cited) => {
  expect(citationOf(paperWith({ authors: [author] }), 'gbt7714-2015').split('.')[0]).toBe(cited);
});

test.each(['csv', 'xlsx', 'ris', 'bibtex', 'csl-json', 'endnote', 'noteexpress', 'refworks'])(
  'a chapter, its editors and its headings come back from %s',
  async (format) => {
    const fields = { ...CHAPTER, ...(format !== 'refworks' && HEADINGS), keywords: ['Stroke', 'kites'] };
    expect(await recordsIn(await exportedBytes([paperWith(fields)], format))).toMatchObject([fields]);
  },
);

test('an EndNote file gives Zotero the DOI, and no English title in place of an author', async () => {
  const text = await exported([{ ...ARTICLE, venue: null }], 'endnote');
  expect(text).toContain(`%R ${ARTICLE.doi}\n%O DOI: ${ARTICLE.doi}\n`);
  expect(text).not.toContain('%Q');
  const [record] = await recordsIn(text);
  expect([record.titleEn, record.venue]).toEqual([ARTICLE.titleEn, undefined]);
});
