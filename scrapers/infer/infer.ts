import type { CheerioAPI } from 'cheerio';
import { z } from 'zod';
import { decodeText } from '../../src/read-text.ts';
import { say } from '../../src/words/message.ts';
import type { Reading } from '../contract.ts';
import { unknownLayout } from '../kit/readings.ts';
import { isShown, shownText } from '../kit/text/elements.ts';
import { savedFrom } from '../kit/text/links.ts';
import { loadPage } from '../kit/text/load-page.ts';
import { readJson } from '../kit/text/values.ts';
import { inferReply } from './json/infer-reply.ts';
import { saysEmpty } from './list/controls.ts';
import { inferList } from './list/read-papers.ts';
import { isSameTitle } from './paper/find-title.ts';
import { type Clues, inferPaper } from './paper/infer-paper.ts';

const UNKNOWN: Reading = unknownLayout(say('neitherRowsNorPaper'));
/** Healthy pages hold a sign-in form and the words of a challenge or of an empty result too, but have much else. */
const MAX_BARE_TEXT = 600;
/** A slider may wait far outside the window until it is needed. */
const PARKED = ['top', 'left'].flatMap((side) => [`[style*="${side}:-"]`, `[style*="${side}: -"]`]).join(', ');
const CHALLENGE =
  /安全验证|人机验证|完成验证|拖动.{0,6}滑块|captcha|(?:you are|you're|are you) (?:not )?a? ?(?:human|robot)|unusual traffic|checking your browser/i;

/** What a page with no list and no paper is. */
function judgeBarePage($: CheerioAPI): Reading {
  const text = shownText($('body'), `template, ${PARKED}`);
  if (text.length > MAX_BARE_TEXT) return UNKNOWN;
  if (isShown($('body').find('input[type="password"]'))) return { state: 'login' };
  if (CHALLENGE.test(text)) return { state: 'challenge' };
  return saysEmpty($) ? { state: 'empty' } : UNKNOWN;
}

/** What a page that is loaded already holds, read with no selectors. */
export function inferPage($: CheerioAPI, clues: Clues = {}): Reading {
  const hit = inferPaper($, clues);
  const list = inferList($, clues)?.reading;
  // A list's first row can look like a paper's page, but a paper is never among its own references.
  const isRow =
    hit && list && list.hits.length > 1 && list.hits.some(({ record }) => isSameTitle(record.title, hit.record.title));
  if (hit && !isRow) return { state: 'detail', hit };
  return list ?? judgeBarePage($);
}

/**
 * What a page or a JSON reply of any site holds, read with no selectors. Pure.
 * @example inferReading(await readFile('results.html'), { url: 'https://example.org/search?q=tea' })
 */
export function inferReading(body: Uint8Array | string, clues: Clues = {}): Reading {
  const isText = typeof body === 'string';
  const text = isText ? body : decodeText(body, 'The page');
  const url = clues.url ?? (isText ? undefined : savedFrom(body));
  const json = /^\s*[[{]/.test(text) ? readJson(text, z.unknown()) : undefined;
  if (json === undefined) return inferPage(loadPage(text), { ...clues, url });
  return inferReply(json, clues) ?? UNKNOWN;
}
