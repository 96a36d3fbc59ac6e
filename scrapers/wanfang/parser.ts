import { decodeText } from '../../src/read-text.ts';
import type { Reading } from '../contract.ts';
import { isShown } from '../kit/text/elements.ts';
import { savedFrom } from '../kit/text/links.ts';
import { loadPage } from '../kit/text/load-page.ts';
import { isFramed } from './message.ts';
import { readDetail } from './read-detail.ts';
import { readList } from './read-list.ts';
import { parseReply } from './read-reply.ts';
import type { WanfangSelectors } from './selectors.ts';
import { wallAt } from './urls.ts';

/** Reads a saved Wanfang page, or a gRPC-web reply to a search or a detail request. */
export function parse(body: Uint8Array, selectors: WanfangSelectors, url = savedFrom(body)): Reading {
  const wall = wallAt(url ?? '');
  if (wall) return { state: wall };
  if (isFramed(body)) return parseReply(body);
  const $ = loadPage(decodeText(body, 'The page'));
  const hit = readDetail($, selectors, url);
  if (hit) return { state: 'detail', hit };
  const list = readList($, selectors);
  if (list.state === 'results') return list;
  if (isShown($.root().find(selectors.wallChallenge))) return { state: 'challenge' };
  return isShown($.root().find(selectors.detailNotFound)) ? { state: 'empty', certain: true } : list;
}
