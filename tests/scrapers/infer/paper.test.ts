import { describe, expect, test } from 'vitest';
import { inferReading } from '../../../scrapers/infer/infer.ts';
import { inferPaper } from '../../../scrapers/infer/paper/infer-paper.ts';
import { loadPage } from '../../../scrapers/kit/text/load-page.ts';
import { EN, metas, OTHER_PAGES, PAPER_PAGES, ZH } from './paper-pages.ts';

const recordIn = (html, clues = {}) => inferPaper(loadPage(html), clues)?.record;

describe("a paper's page", () => {
  test.each(Object.entries(PAPER_PAGES))('is read in the manner of %s', (_, [html, expected]) => {
    const record = recordIn(html);
    expect(Object.fromEntries(Object.keys(expected).map((field) => [field, record?.[field]]))).toEqual(expected);
  });

  test.each(Object.entries(OTHER_PAGES))('%s is not one', (_, html) => {
    expect(recordIn(html)).toBeUndefined();
  });

  test.each([
    [['García López, Juan Carlos'], ['García López, Juan Carlos']],
    [['Ann Roe, Bo Xu, Cy Poe'], ['Ann Roe', 'Bo Xu', 'Cy Poe']],
    [
      ['林, 小禾', '周, 远'],
      ['林小禾', '周远'],
    ],
    [
      ['林小禾', 'LIN Xiaohe', '周远', 'ZHOU Yuan'],
      ['林小禾', '周远'],
    ],
    [
      ['Ann Roe', 'Bo Xu', 'Ann Roe', 'Bo Xu'],
      ['Ann Roe', 'Bo Xu'],
    ],
  ])('has the authors of the tags %j', (tagged, authors) => {
    const html = metas([['citation_title', EN.title], ...tagged.map((name) => ['citation_author', name])]);
    expect(recordIn(html)?.authors).toEqual(authors);
  });

  test('is not read where the row that led to it names another paper', () => {
    const [html] = PAPER_PAGES.Springer;
    expect(recordIn(html, { title: 'Tidal mixing in shallow…' })?.title).toBe(EN.title);
    expect(recordIn(html, { title: 'Another study of tides in deep water' })).toBeUndefined();
  });

  test('needs less evidence when its title is known', () => {
    const html = `<h1>${ZH.title}</h1><p>林小禾，周远，等</p><p>摘要：${ZH.abstract}</p>`;
    expect(recordIn(html)).toBeUndefined();
    expect(recordIn(html, { known: [ZH] })).toMatchObject({ authors: ['林小禾', '周远'], authorsCut: true });
  });
});

test('a page with little besides a password box or a challenge is a wall', () => {
  expect(inferReading('<form><input name="u"><input type="password"></form>').state).toBe('login');
  expect(inferReading('<p>请完成安全验证</p><img>').state).toBe('challenge');
  expect(inferReading(`<input type="password"><p>安全验证</p>${PAPER_PAGES.Chaoxing[0]}`).state).toBe('detail');
  expect(inferReading('<input><p style="top: -9999px">请完成安全验证</p>').state).toBe('unknown-layout');
  expect(inferReading('<p>没有找到相关文献</p>').state).toBe('empty');
  expect(inferReading('').state).toBe('unknown-layout');
});
