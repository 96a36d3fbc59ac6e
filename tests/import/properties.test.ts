import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../src/errors.ts';
import { FileDecoder } from '../../src/read-text.ts';
import { read, recordsIn } from './read.ts';

const RUNS = { seed: 20_240_301, numRuns: 15 };
const chinese = (minLength, maxLength) =>
  fc.string({ unit: fc.constantFrom(...'古籍分词网络模型方法张李王明华𠮷'), minLength, maxLength });
const paper = fc.record({
  title: chinese(5, 30),
  authors: fc.array(chinese(2, 3), { minLength: 1, maxLength: 4 }),
  venue: chinese(5, 9),
  year: fc.integer({ min: 1950, max: 2025 }),
});
const papers = fc.array(paper, { minLength: 1, maxLength: 5 });

const tagged =
  (...tags) =>
  (list, wrap) =>
    list.flatMap(({ title, authors, venue, year }) => [
      tags[0],
      tags[1] + wrap(title),
      tags[2] + authors.join(';'),
      tags[3] + venue,
      tags[4] + year,
      ...tags.slice(5),
      '',
    ]);
const cellsOf = ({ title, authors, venue, year }, wrap) => [wrap(title), authors.join(';'), venue, year];
const HEADER = ['题名', '作者', '文献来源', '年'];

const WRITERS = {
  refworks: tagged('RT Journal Article', 'T1 ', 'A1 ', 'JF ', 'YR '),
  endnote: tagged('%0 Journal Article', '%T ', '%A ', '%J ', '%D '),
  noteexpress: tagged('{Reference Type}: Journal Article', '{Title}: ', '{Author}: ', '{Journal}: ', '{Year}: '),
  ris: tagged('TY  - JOUR', 'TI  - ', 'AU  - ', 'T2  - ', 'PY  - ', 'ER  - '),
  nbib: tagged('PMID- 1', 'TI  - ', 'AU  - ', 'JT  - ', 'DP  - '),
  wos: tagged('PT J', 'TI ', 'AU ', 'SO ', 'PY ', 'ER'),
  'cnki-custom': tagged('SrcDatabase-来源库: 期刊', 'Title-题名: ', 'Author-作者: ', 'Source-文献来源: ', 'Year-年: '),
  'cqvip-custom': tagged('【序  号】1', '【题　名】', '【作　者】', '【刊　名】', '【年　份】'),
  csv: (list, wrap) => [
    HEADER.join(),
    ...list.map((one) =>
      cellsOf(one, wrap)
        .map((cell) => `"${cell}"`)
        .join(),
    ),
  ],
  'html-xls': (list, wrap) => [
    '<table>',
    ...[HEADER, ...list.map((one) => cellsOf(one, wrap))].map(
      (cells) => `<tr><td>${cells.join('</td><td>')}</td></tr>`,
    ),
    '</table>',
  ],
  'estudy-xml': (list, wrap) =>
    list.map(
      (one) =>
        `<CNKIDATA>${['Title', 'Author', 'Source', 'Year'].map((name, at) => `<${name}><![CDATA[${cellsOf(one, wrap)[at]}]]></${name}>`).join('')}</CNKIDATA>`,
    ),
  bibtex: (list, wrap) =>
    list.map(
      ({ title, authors, venue, year }) =>
        `@article{k,\ntitle={${wrap(title)}},author={${authors.join(' and ')}},journal={${venue}},year=${year}}`,
    ),
  gbt7714: (list, wrap) =>
    list.map(({ title, authors, venue, year }, at) => `[${at + 1}]${authors}.${wrap(title)}[J].${venue},${year}.`),
  jsonl: (list) => list.map((one) => JSON.stringify(one)),
};

const ENCODERS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\ufeff${text}`),
  (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
];

test.each(Object.keys(WRITERS))('%s reads alike in any encoding, with any line end and wrapped anywhere', (name) =>
  fc.assert(
    fc.asyncProperty(
      papers,
      fc.constantFrom(...ENCODERS),
      fc.constantFrom('\n', '\r\n', '\r', '\r\r\n'),
      fc.integer({ min: 1, max: 20 }),
      async (list, encode, lineEnd, width) => {
        const wrap = (text) => text.match(new RegExp(`.{1,${width}}`, 'gu')).join('\n   ');
        const { format, records, unreadable } = await read(
          encode(WRITERS[name](list, wrap).join('\n').replaceAll('\n', lineEnd)),
        );
        expect([format, unreadable]).toEqual([name, []]);
        expect(records.map(({ record }) => record)).toMatchObject(list.map((one) => ({ ...one })));
      },
    ),
    RUNS,
  ),
);

test.each(Object.keys(WRITERS))('damaged %s is read in part or refused, and never crashes', (name) =>
  fc.assert(
    fc.asyncProperty(
      papers,
      fc.nat(),
      fc.nat(30),
      fc.string({ unit: fc.constantFrom(...'{}[]<>"\\$%@,.;:\n\0 1a__proto__') }),
      async (list, at, cut, junk) => {
        const text = [...WRITERS[name](list, String).join('\n')];
        text.splice(at % text.length, cut, junk);
        const result = await recordsIn(text.join('')).catch((error) => error);
        if (Array.isArray(result)) for (const { title } of result) expect(title).toMatch(/\S/);
        else expect(result).toBeInstanceOf(InputError);
      },
    ),
    RUNS,
  ),
);

test('text decodes alike wherever its bytes are cut into chunks', () =>
  fc.assert(
    fc.asyncProperty(
      chinese(5, 50),
      fc.constantFrom(...ENCODERS),
      fc.integer({ min: 999, max: 70_000 }),
      async (words, encode, size) => {
        const text = `${'x'.repeat(2000)}${words.repeat(2000)}`;
        const bytes = encode(text);
        const decoder = new FileDecoder('a file');
        let decoded = '';
        for (let at = 0; at < bytes.length; at += size) decoded += decoder.write(bytes.subarray(at, at + size));
        expect(decoded === text).toBe(true);
      },
    ),
    RUNS,
  ));
