import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readExport } from '../../scrapers/cnki/read-export.ts';
import { SELECTORS } from '../../scrapers/cnki/selectors.ts';
import { factsOf } from '../../scrapers/facts.ts';
import { derivePaper } from '../../src/paper/derive/derive-paper.ts';
import { see } from '../../src/paper/kept-observation.ts';
import { needsDetail } from '../../src/paper/wholeness.ts';
import { hasShared, sharedPath } from '../support/shared.ts';

const list = (...records) => `<ul class="literature-list">${records.map((one) => `<li> ${one}</li>`).join('')}</ul>`;
const endNote = (title, { author = '张三', year = 2024, venue = '子虚学报', abstract = '摘要。' } = {}) =>
  `%0 Journal Article<br>%A ${author}<br> %T ${title}<br>%J ${venue}<br>%D ${year}<br>%N 03<br>%X ${abstract}<br>%P 5-9<br>`;
const row = (title, more) => ({ title, authors: ['张三'], venue: '子虚学报', year: 2024, ...more });
const read = (html, ...rows) =>
  readExport(
    html,
    SELECTORS,
    rows.map((record) => ({ record })),
  );

test('records go to their rows in any order, without their pages', () => {
  const html = list(endNote('乙', { abstract: 'P&lt;0.05，<br>占5%T 细胞。' }), endNote('甲'));
  expect(read(html, row('甲', { citedBy: 2 }), row('乙'))).toEqual({
    records: [
      row('甲', { citedBy: 2, issue: '03', abstract: '摘要。' }),
      row('乙', { issue: '03', abstract: 'P<0.05，占5%T 细胞。' }),
    ],
  });
});

test.each([
  ['title', endNote('丙')],
  ['author', endNote('甲', { author: '李四' })],
  ['year', endNote('甲', { year: 2019 })],
  ['journal', endNote('甲', { venue: '乌有学报' })],
])('a record with another %s is a mismatch', (_, record) => {
  expect(read(list(record, endNote('乙')), row('甲'), row('乙'))).toMatchObject({
    records: [undefined, { title: '乙' }],
    refusal: { code: 'exportDisagrees', values: { title: '甲' } },
  });
});

test('rows that look alike, or whose abstract is cut or absent, are left to their own pages', () => {
  const twins = [endNote('主持人语'), endNote('主持人语', { abstract: '另一篇。' })];
  const html = list(...twins, endNote('甲', { abstract: '摘...' }), endNote('乙', { abstract: '' }));
  const { records, refusal } = read(html, row('主持人语'), row('主持人语'), row('甲'), row('乙'));
  expect([records.filter(Boolean), refusal]).toEqual([[], undefined]);
  expect(read(list(twins[0]), row('主持人语'), row('主持人语')).records).toEqual([undefined, undefined]);
});

test.each(['{"code":0,"message":"暂无数据"}', '<form><input type="password"></form>', list()])(
  '%s is no export',
  (reply) => expect(read(reply, row('甲'))).toBeUndefined(),
);

test.skipIf(!hasShared)("CNKI's real EndNote text is read, with its authors run together", () => {
  const reply = JSON.parse(
    readFileSync(sharedPath('sources/cnki/pages/export-getexport-2023-12-journal.json'), 'utf8'),
  );
  const listed = {
    title: '中国主要粮食作物肥料利用率现状与提高途径',
    authors: ['张福锁'],
    venue: '土壤学报',
    year: 2008,
  };
  const [record] = read(list(reply.data.at(-1).value[0]), listed).records;
  expect(record).toMatchObject({
    issue: '05',
    issn: '0564-3929',
    abstract: expect.stringMatching(/^总结了.*环境保护。$/),
  });
  expect([record.authors.length, record.affiliations.length, record.keywords.length]).toEqual([7, 2, 4]);
});

test('an export never thins what a page gave, and leaves the page still to be read', () => {
  const whole = row('甲', {
    type: 'thesis',
    abstract: '全文摘要。',
    keywords: ['甲', '乙'],
    affiliations: ['子虚大学'],
  });
  const sightings = {
    list: row('甲', { type: 'thesis' }),
    export: { ...whole, abstract: '全文', keywords: ['甲'], issn: '1234-5678' },
    detail: { ...whole, funds: ['子虚基金'] },
  };
  const after = (...depths) => {
    const seen = see(
      undefined,
      depths.map((depth) => ({ source: 'cnki', depth, record: sightings[depth] })),
    );
    const kept = [{ ...seen, id: 1, key: 'cnki:1' }];
    const { paper } = derivePaper(kept, factsOf);
    return { ...paper, needsDetail: needsDetail(paper, kept, factsOf) };
  };
  const full = { ...sightings.detail, issn: '1234-5678', needsDetail: false };
  expect(after('list', 'export', 'list')).toMatchObject({ abstract: '全文', needsDetail: true });
  expect(after('list', 'detail', 'export')).toMatchObject(full);
  expect(after('list', 'export', 'detail')).toMatchObject(full);
});
