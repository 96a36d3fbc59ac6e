import { PushBackError, RetryError } from '../../src/errors.ts';
import { say } from '../../src/words/message.ts';
import type { Reading, Results } from '../contract.ts';
import { idsOf } from '../kit/drive/check-results.ts';
import { DRAW_MS, LAYOUT_MS, type View } from '../kit/drive/looks.ts';
import { unknownLayout } from '../kit/readings.ts';
import { parseReply, parseState, rowsWithData, statesNoResults, titledRows } from './parser.ts';
import { readList } from './read-list.ts';
import type { CqvipSelectors } from './selectors.ts';

/** A page may be served with no records and ask for them once its script runs. */
const ASK_MS = 3000;
/** A refusal is blank, or a code and a message. One record is longer than this. */
const MAX_REFUSAL_BYTES = 500;

/**
 * Says what a result page has come to after one act, or nothing while that is not yet plain.
 * @param before what it showed, where the act was a click
 * @param wantedPage the page that the act should lead to
 */
export function judgeList(
  view: View,
  selectors: CqvipSelectors,
  before: Results | undefined,
  wantedPage: number,
): Reading | undefined {
  const { $, quietMs, navigated } = view;
  const late = quietMs > LAYOUT_MS;
  const settled = quietMs > DRAW_MS;
  // The facets come in a reply of their own, and the next act may be to tick one.
  if (view.sideIsOpen && !settled) return undefined;
  const replies = view.replies.flatMap(({ body }) => parseReply(body) ?? []);
  const state = navigated ? parseState($) : undefined;
  const data = replies.findLast((reply) => reply.state === 'results') ?? replies.at(-1) ?? state;
  const rows = readList($, selectors, view.url);
  const isFresh = rows && (!before || navigated || idsOf(rows) !== idsOf(before) || rows.total !== before.total);

  if (rows) {
    const checked = [state, ...replies].map((one) => rowsWithData(rows, one)).findLast(Boolean);
    const { page: shown = wantedPage } = rows;
    const isWanted = shown === wantedPage;
    if (checked && isWanted && (checked.total === rows.total || settled)) return titledRows(checked);
    if (!isWanted && settled && (checked || isFresh)) {
      throw new RetryError(say('wrongPage', { shown, wanted: wantedPage }));
    }
    if (isFresh)
      return settled && (late || rows.hits.every(({ record }) => record.title)) ? titledRows(rows) : undefined;
  }
  if (replies.length > 0 && data?.state === 'empty') return data;
  if (replies.length === 0 && view.replies.length > 0 && settled) {
    const holdsData = ({ body }: View['replies'][number]): boolean =>
      body.length > MAX_REFUSAL_BYTES && /^\s*[[{]/.test(body.toString());
    if (!view.replies.some(holdsData)) throw new PushBackError(say('refusedWithNoData'));
    return late ? unknownLayout(say('replyNotShown')) : undefined;
  }
  if (rows) return undefined;
  if (data?.state === 'results') return late ? unknownLayout(say('replyNotShown')) : undefined;
  if (quietMs > ASK_MS) {
    if (data?.state === 'empty' && data.certain) return data;
    if (statesNoResults($, selectors)) return { state: 'empty' };
  }
  if (!late) return undefined;
  // The page is the known one, and has nothing where its results belong.
  if ($(selectors.searchBox).length > 0 && $(`${selectors.listTotal}, a[href*="/doc/"]`).length === 0)
    throw new PushBackError(say('refusedWithNoData'));
  return unknownLayout(say('noResultRows'));
}
