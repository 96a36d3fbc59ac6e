import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { readKeywords } from '../../src/crawl/plan/read-terms.ts';
import { read, recordsIn, saved } from './read.ts';

test.each([
  ['big5', '臺灣古籍的數位化與閱讀'],
  ['gbk', '古籍分词'],
  ['gbk', '针灸'],
  ['gbk', '癌'],
  ['shift_jis', '日本語の古い本について'],
  ['windows-1252', 'Größe'],
  ['windows-1252', 'Müller’s Maße'],
  ['windows-1252', 'Peña y José'],
  ['utf-8', 'The sea’s edge'],
])('a short file in %s: %s', async (encoding, title) =>
  expect(await recordsIn(iconv.encode(`title,year\n${title},2020\n`, encoding))).toEqual([{ title, year: 2020 }]),
);

test('a file that changes its encoding halfway is refused', async () => {
  const start = iconv.encode(`title\nMüller\n${'Tides of the sea\n'.repeat(5000)}`, 'windows-1252');
  await expect(read(Buffer.concat([start, Buffer.from('古籍分词\n')]))).rejects.toThrow(/encoding is the likely cause/);
});

test.each(['鲁迅', '医学', '石墨烯', '小学', '猫', '针灸', '知识图谱', 'AI医学'])(
  'the keyword %s in GBK is read, or refused for its encoding',
  async (word) => {
    const result = await readKeywords(saved(iconv.encode(`${word}\r\n`, 'gbk'))).catch(({ message }) => message);
    if (typeof result === 'string') expect(result).toMatch(/encoding is the likely cause/);
    else expect(result).toEqual([[word]]);
  },
);

test.each([
  'IL-1β',
  'γδ T细胞',
  'β-胡萝卜素',
  'Größe',
  'à la carte',
  'экономика',
  '25 °C',
  'μ',
  '列夫·托尔斯泰',
  'educação',
])('the keyword %s is no nonsense', async (line) => expect(await readKeywords(saved(line))).toEqual([line.split(' ')]));

const record = (title) => `RT Journal Article\nT1 ${title}\nAB 摘要的文字\nDS CNKI\n\n`;
const tagged = Buffer.from(['甲', '乙', '丙'].map(record).join(''));

test.each([
  ['inside a character', tagged.subarray(0, -12), 11],
  ['between characters', tagged.subarray(0, -13), 11],
  ['inside a row', 'title,venue,year\n甲,学报,2020\n乙,学报,2021\n丙,学', 4],
])('a file cut %s gives its whole records, and names the other', async (_, content, line) => {
  const { records, unreadable } = await read(content);
  expect(records.map(({ record }) => record.title)).toEqual(['甲', '乙']);
  expect(unreadable).toEqual([{ line, reason: 'the file ends inside this record', said: { code: 'recordCutOff' } }]);
});

test('a file that only lacks its last line end is whole', async () =>
  expect(await recordsIn(tagged.subarray(0, -2))).toHaveLength(3));

test.each([
  '张三',
  '朱镕基',
  'The sea’s edge',
  'IL-1β at 37℃',
  'Müller',
  'Rain—or snow',
  'Peña © 2020',
  'Dvořák and Šťastný © 2020',
])('an English file in GB18030 with one other title: %s', async (title) => {
  const english = 'Tides of the sea\n'.repeat(200);
  expect((await recordsIn(iconv.encode(`title\n${english}${title}\n${english}`, 'gb18030')))[200]).toEqual({ title });
});

test('UTF-16 without its byte order mark is refused', () =>
  expect(read(Buffer.from('title\n鲁迅研究\n', 'utf16le'))).rejects.toThrow(/encoding is the likely cause/));
