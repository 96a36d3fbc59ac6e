import { expect, test } from 'vitest';
import { readRecords } from '../../src/formats/import/open-export.ts';
import { read, saved } from './read.ts';

const mapped = (lines, columns) => readRecords(saved(lines), { columns });
const reasons = ({ warnings }) => warnings.map(({ reason }) => reason);
const TABLE = ['title,Zeitschrift,Kennung,Leer,Notes', 'One,,,,mine', 'Two,Meereskunde,10.1000/a,,'];

test('filled columns that Siku does not know are named once, with a way to read them', async () => {
  expect((await read(TABLE)).warnings).toEqual([
    {
      line: 3,
      reason: expect.stringMatching(/columns "Zeitschrift", "Kennung"; .*--column "Zeitschrift=venue"$/),
      said: expect.objectContaining({ code: 'columnsUnknown' }),
    },
  ]);
});

test('a mapped column is read in any letter case, goes before a known one, and is no longer named', async () => {
  const result = await mapped(TABLE, { zeitschrift: 'Venue', Kennung: 'none', Notes: 'title', Jahr: 'year' });
  expect(result.records.map(({ record }) => record)).toEqual([
    { title: 'mine' },
    { title: 'Two', venue: 'Meereskunde' },
  ]);
  expect(reasons(result)).toEqual(['the file has no column "Jahr" to read as year']);
});

test('a field that does not exist is refused, with those that do', () =>
  expect(mapped(TABLE, { Zeitschrift: 'place of issue' })).rejects.toThrow(
    /"place of issue".*title, titleEn, authors/,
  ));

test.each([
  ['a tag', ['TY  - JOUR', 'TI  - One', 'ST  - O', 'ZZ  - 10.1000/a', 'ER  - '], 'ZZ'],
  ['a label', ['【题名】甲', '【标识符】10.1000/a'], '标识符'],
  ['a JSON key', ['{"title": "One", "handle_doi_2": "10.1000/a", "label": 1}'], 'handle_doi_2'],
])('%s is named and mapped as a column is', async (_, lines, name) => {
  expect(reasons(await read(lines))).toEqual([expect.stringMatching(`column "${name}";.*"${name}=doi"`)]);
  const { records, warnings } = await mapped(lines, { [name]: 'doi' });
  expect([records[0].record.doi, warnings]).toEqual(['10.1000/a', []]);
});

test.each([
  ['by its name', ['Meine Liste', 'Autor;Titel;Jahr', 'Bo Ek;Gezeiten;2020'], 'Titel'],
  ['by its values', ['Journal,Work,Year', 'Annals of the Sea,Tides of the north,2020'], 'Work'],
  [
    'in Chinese',
    ['<table><tr><td>作者</td><td>成果</td></tr><tr><td>张明</td><td>古籍分词研究</td></tr></table>'],
    '成果',
  ],
])('an unknown title column is suggested %s, and then read', async (_, lines, name) => {
  await expect(read(lines)).rejects.toThrow(`--column "${name}=title"`);
  expect((await mapped(lines, { [name]: 'title' })).records).toHaveLength(1);
});

test("beside Siku's own keys, a JSON key that is a column's name is read", async () => {
  const { records } = await read(['{"title": "One", "PubYear": 2020, "journal_name": "Tests"}']);
  expect(records[0].record).toEqual({ title: 'One', year: 2020, venue: 'Tests' });
});
