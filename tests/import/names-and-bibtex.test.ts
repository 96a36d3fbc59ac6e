import { expect, test } from 'vitest';
import { namesIn } from '../../src/formats/import/fields/read-people.ts';
import { recordsIn } from './read.ts';

test.each([
  ['Holt, E.N., Marsh, I., de la Rue Jr., M.', ['Holt, E.N.', 'Marsh, I.', 'de la Rue Jr., M.']],
  ['Holt, E. N., Budi, Marsh, I.-A., III', ['Holt, E. N.', 'Budi', 'Marsh, I.-A., III']],
  ['Holt, E., & Marsh, I.', ['Holt, E.', 'Marsh, I.']],
  ['Holt, Eve A., Marsh, Ida', ['Holt, Eve A.', 'Marsh, Ida']],
  ['Holt E.N., Budi, Marsh I.', ['Holt E.N.', 'Budi', 'Marsh I.']],
  ['Budi, Holt E., Marsh I., Sri', ['Budi', 'Holt E.', 'Marsh I.', 'Sri']],
  ['Holt EN, Budi.', ['Holt EN', 'Budi']],
  ['Holt EN, Marsh I, et al.', ['Holt EN', 'Marsh I']],
  ['Holt, Eve N.', ['Holt, Eve N.']],
  ['Holt, E.N., III', ['Holt, E.N., III']],
  ['Eve Holt, Ida Marsh', ['Eve Holt', 'Ida Marsh']],
  ['司马, 小禾', ['司马小禾']],
  ['林, 禾', ['林禾']],
  ['张三, 李四', ['张三', '李四']],
  ['虚构大学 张三', ['虚构大学 张三']],
])('the byline %s', (byline, names) => expect(namesIn([byline])).toEqual(names));

test('BibTeX: a part takes what it lacks from its crossref, but not the DOI of the whole', async () => {
  const records = await recordsIn([
    '@string{ep = "Example Press"}',
    '@book{Winds, title = {A Book of Winds}, editor = {欧阳, 小禾 and Holt, Eve}, year = 2014, publisher = ep, doi = {10.5555/w}}',
    '@incollection{a, title = {Folding kites}, crossref = {winds}}',
    '@inproceedings{b, title = {Flying kites}, year = 2018, crossref = "meet"}',
    '@proceedings{meet, title = {Kite Meeting}, booktitle = {Kite Meeting}, year = 2017}',
    '@inbook{c, title = {A Book of Rain}, chapter = {Wet kites}}',
  ]);
  const book = { editors: ['欧阳小禾', 'Holt, Eve'], year: 2014, publisher: 'Example Press' };
  expect(records.slice(1)).toEqual([
    { type: 'chapter', title: 'Folding kites', venue: 'A Book of Winds', ...book },
    { type: 'conference', title: 'Flying kites', venue: 'Kite Meeting', proceedings: 'Kite Meeting', year: 2018 },
    { type: 'conference', title: 'Kite Meeting', year: 2017 },
    { type: 'chapter', title: 'Wet kites', venue: 'A Book of Rain' },
  ]);
});

test("BibTeX: APS's letters and formulas are read as text", async () => {
  const [record] = await recordsIn([
    String.raw`@article{a, title = {A $\ensuremath{\beta}$ kite in 2\ifmmode\times\else\texttimes\fi{}2 winds},`,
    String.raw`author = {Nowi\ifmmode \acute{n}\else \'{n}\fi{}ski, R. and \ifmmode \mbox{\c{S}}\else \c{S}\fi{}en, A.}}`,
  ]);
  expect(record).toMatchObject({ title: 'A β kite in 2×2 winds', authors: ['Nowiński, R.', 'Şen, A.'] });
});
