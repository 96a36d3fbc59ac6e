import type { CheerioAPI } from 'cheerio';
import { z } from 'zod';
import { say } from '../../src/words/message.ts';
import type { Reading } from '../contract.ts';
import { unknownLayout } from '../kit/readings.ts';
import { isShown } from '../kit/text/elements.ts';
import { webAddress } from '../kit/text/links.ts';
import { loadPage } from '../kit/text/load-page.ts';
import { readJson } from '../kit/text/values.ts';
import { readDetail } from './read-detail.ts';
import { readList } from './read-list.ts';
import type { CnkiSelectors } from './selectors.ts';
import { wallAt } from './urls.ts';
import { showsChallenge } from './walls.ts';

const AJAX_REFUSAL = z.object({ code: z.literal([-403, '-403']), message: z.string().optional().catch(undefined) });
const SITE = 'https://kns.cnki.net/';
const UNKNOWN: Reading = unknownLayout(say('noRowsNorPaper'));

/** Reads any page or reply. `$` is for a caller that has loaded `text` already. */
export function parseCnki(text: string, selectors: CnkiSelectors, url = SITE, $: CheerioAPI = loadPage(text)): Reading {
  const wall = wallAt(url);
  if (wall) return { state: wall };
  const refusal = readJson(text, AJAX_REFUSAL);
  if (refusal) {
    const target = /^(https?:|\/)/.test(refusal.message ?? '') ? webAddress(refusal.message, url)?.href : undefined;
    return { state: wallAt(target) ?? 'challenge', ...(target && { url: target }) };
  }
  if (showsChallenge($, selectors)) return { state: 'challenge' };
  const hit = readDetail($, selectors);
  if (hit) return { state: 'detail', hit };
  const list = readList($, selectors, url);
  if (list) return list;
  if ($(selectors.searchBox).length === 0) {
    if ($(selectors.wallChallengeShell).length > 0) return { state: 'challenge' };
    if (isShown($.root().find(selectors.wallLogin))) return { state: 'login' };
  }
  return UNKNOWN;
}

/** Reads a page that is open in a tab. Every page holds a sign-in form, and only the tab knows whether that shows. */
export function parseLivePage(html: string, selectors: CnkiSelectors, url: string): Reading {
  const reading = parseCnki(html, selectors, url);
  return reading.state === 'login' && !wallAt(url) ? UNKNOWN : reading;
}
