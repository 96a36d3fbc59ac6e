import { RetryError, SkipItemError } from '../../src/errors.ts';
import { isCut } from '../../src/paper/wholeness.ts';
import { say } from '../../src/words/message.ts';
import type { Hit, Reading, Results } from '../contract.ts';
import { crossCheck, idsOf, titlesAgree } from '../kit/drive/check-results.ts';
import { DRAW_MS, LAYOUT_MS, type View } from '../kit/drive/looks.ts';
import { unknownLayout } from '../kit/readings.ts';
import { isShown } from '../kit/text/elements.ts';
import { readDetail } from './read-detail.ts';
import { listMessage, readList } from './read-list.ts';
import { parseReply } from './read-reply.ts';
import type { WanfangSelectors } from './selectors.ts';

/** The data's fields win, and what is shown fills its gaps. A cut abstract never replaces a longer one. */
function complete({ record: shown }: Hit, data: Hit): Hit {
  const { authorsCut: _cut, authorAffiliations: _positions, ...fillers } = shown;
  const record = { ...(data.record.authors ? fillers : shown), ...data.record };
  const { abstract = '' } = record;
  if (isCut(abstract) && shown.abstract && shown.abstract.length > abstract.length) record.abstract = shown.abstract;
  // Who belongs where is only shown, and counts positions in the list that is shown.
  if (shown.authorAffiliations && shown.authors?.join() === record.authors?.join()) {
    Object.assign(record, { affiliations: shown.affiliations, authorAffiliations: shown.authorAffiliations });
  }
  return { ...data, record };
}

function judgeNoRows(view: View, selectors: WanfangSelectors, reply: Reading | undefined): Reading | undefined {
  const settled = view.quietMs > DRAW_MS;
  const message = listMessage(view.$, selectors);
  if (message?.state === 'empty' && (reply || settled)) {
    const refused = reply?.state === 'empty' && !reply.certain;
    return refused && message.certain ? { state: 'empty' } : message;
  }
  // With no message, this is how Wanfang throttles.
  return reply?.state === 'empty' && settled ? { state: 'empty' } : undefined;
}

/**
 * Says what a result page has come to after one act, or nothing while that is not yet plain.
 * @param before the page that was shown when its next-page control was clicked
 */
export function judgeList(view: View, selectors: WanfangSelectors, before?: Results): Reading | undefined {
  const [settled, late] = [view.quietMs > DRAW_MS, view.quietMs === Infinity];
  const replies = view.replies.map(({ body }) => parseReply(body));
  const data = replies.filter((reply) => reply.state === 'results');
  const shown = readList(view.$, selectors);

  if (shown.state === 'results') {
    const isFresh = !before || idsOf(shown) !== idsOf(before);
    const checked = data.map((reply) => crossCheck(shown, reply, complete)).findLast(Boolean);
    const wanted = before?.page && before.page + 1;
    if (wanted && shown.page !== undefined && shown.page !== wanted) {
      if (settled && (checked || isFresh)) {
        throw new RetryError(say('wrongPage', { shown: shown.page, wanted }));
      }
    } else {
      // Rows and the page number can be drawn before the total is.
      if (checked && (shown.total !== undefined || settled)) return checked;
      if (isFresh && settled && (shown.total !== undefined || view.quietMs > LAYOUT_MS)) return shown;
    }
    return isFresh || data.length > 0 ? undefined : judgeNoRows(view, selectors, replies.at(-1));
  }
  const noRows = data.length === 0 ? judgeNoRows(view, selectors, replies.at(-1)) : undefined;
  if (noRows || replies.length === 0) return noRows ?? (late ? shown : undefined);
  return view.quietMs > LAYOUT_MS ? unknownLayout(say('replyNotShown')) : undefined;
}

/** The same for the detail page of a hit. */
export function judgeDetail(view: View, selectors: WanfangSelectors, hit: Hit): Reading | undefined {
  const replies = view.replies.map(({ body }) => parseReply(body));
  if (isShown(view.$.root().find(selectors.detailNotFound))) {
    // A page also says so of a reply that it cannot read.
    const isSent = replies.some(({ state }) => state !== 'empty');
    if (isSent) return unknownLayout(say('paperNotShown'));
    throw new SkipItemError(say('noSuchPaperThere'));
  }
  const settled = view.quietMs > DRAW_MS;
  const shown = readDetail(view.$, selectors);
  if (!shown) {
    if (settled && replies.at(-1)?.state === 'empty') return { state: 'empty' };
    const isFinal = replies.length > 0 ? view.quietMs > LAYOUT_MS : view.quietMs === Infinity;
    return isFinal ? unknownLayout(say('noDetailTitle')) : undefined;
  }
  const [data] = replies.flatMap((reply) =>
    reply.state === 'detail' && titlesAgree(shown, reply.hit) ? [reply.hit] : [],
  );
  // Without a reply, a title alone may be all that has been drawn so far.
  if (!data && !settled && !(shown.record.authors && shown.record.abstract)) return undefined;
  const { record } = data ? complete(shown, data) : shown;
  return {
    state: 'detail',
    hit: { id: hit.id, url: hit.url, record: { ...record, type: record.type ?? hit.record.type } },
  };
}
