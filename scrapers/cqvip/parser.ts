import type { CheerioAPI } from 'cheerio';
import { z } from 'zod';
import { decodeText } from '../../src/read-text.ts';
import { say } from '../../src/words/message.ts';
import type { Hit, Reading, Results } from '../contract.ts';
import { crossCheck } from '../kit/drive/check-results.ts';
import { unknownLayout } from '../kit/readings.ts';
import { isShown, textOf } from '../kit/text/elements.ts';
import { savedFrom } from '../kit/text/links.ts';
import { loadPage } from '../kit/text/load-page.ts';
import { readCount, readJson } from '../kit/text/values.ts';
import { nuxtState } from './nuxt-state.ts';
import { readDetail } from './read-detail.ts';
import { readList } from './read-list.ts';
import { readData } from './read-reply.ts';
import type { CqvipSelectors } from './selectors.ts';
import { ORIGIN, wallAt } from './urls.ts';

/** Reads a JSON reply, if it is one with results. */
export function parseReply(body: Uint8Array): Reading | undefined {
  return readData(readJson(new TextDecoder().decode(body), z.unknown()));
}

/** The results in a page's state. They describe its first load, whatever has been clicked since. */
export function parseState($: CheerioAPI): Reading | undefined {
  for (const script of $('script:not([src])')) {
    const reading = readData(nuxtState($(script).text()));
    if (reading) return reading;
  }
  return undefined;
}

/** The rows completed by the data, if it is theirs. Such a hit is whole, so it keeps no link to its detail page. */
export function rowsWithData(rows: Results, data: Reading | undefined): Results | undefined {
  const complete = (row: Hit, own: Hit): Hit => {
    const { venue, type } = row.record;
    const record = {
      ...(venue && { venue }),
      ...own.record,
      type: own.record.type === 'other' ? type : own.record.type,
    };
    return { ...own, url: row.url, record };
  };
  return data?.state === 'results' ? crossCheck(rows, data, complete) : undefined;
}

/** Results without the rows whose titles were never filled in, which count as unreadable. */
export function titledRows(results: Results): Reading {
  const hits = results.hits.filter(({ record }) => record.title);
  if (hits.length === 0) return unknownLayout(say('rowsUnnamed'));
  const unreadable = (results.unreadable ?? 0) + results.hits.length - hits.length;
  return { ...results, hits, ...(unreadable > 0 && { unreadable }) };
}

/** Whether a page states a total of 0. Its wording proves nothing: healthy pages say 暂无数据 too. */
export function statesNoResults($: CheerioAPI, selectors: CqvipSelectors): boolean {
  return readCount(textOf($.root().find(selectors.listTotal))) === 0;
}

/** Reads a saved www.cqvip.com page, as served or as rendered, or a search reply. */
export function parse(body: Uint8Array, selectors: CqvipSelectors, url = savedFrom(body) ?? ORIGIN): Reading {
  if (wallAt(url)) return { state: 'login' };
  const reply = parseReply(body);
  if (reply) return reply;
  const $ = loadPage(decodeText(body, 'The page'));
  const hit = readDetail($, selectors, url);
  if (hit) return { state: 'detail', hit };
  const [rows, state] = [readList($, selectors, url), parseState($)];
  if (rows) return titledRows(rowsWithData(rows, state) ?? rows);
  if (isShown($.root().find(selectors.wallChallenge))) return { state: 'challenge' };
  if (state?.state === 'results') return state;
  // As served, a page may hold no records only because its script has yet to ask for them.
  if (statesNoResults($, selectors) || (state?.state === 'empty' && state.certain)) return { state: 'empty' };
  if (isShown($.root().find(selectors.wallLogin))) return { state: 'login' };
  return unknownLayout(say('neitherRowsNorPaper'));
}
