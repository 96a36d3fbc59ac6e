import { type Message, word } from '../../src/words/message.ts';
import type { Hit, Reading, Results, UnknownLayout } from '../contract.ts';

export const unknownLayout = (reason: Message): UnknownLayout => ({ state: 'unknown-layout', reason });

export const rowCount = ({ hits, unreadable = 0 }: Results): number => hits.length + unreadable;

/** A hit's fields side by side. Its `link` is left out: it may be signed for the user's session, and it expires. */
function printedHit({ id, url, record, data }: Hit): object {
  return { ...record, authors: record.authors ?? [], id, url, data };
}

/** A reading as `siku parse` prints it. A wall's `url` and a list's `cursor` hold tokens too, so they are left out. */
export function printedReading(reading: Reading): object {
  switch (reading.state) {
    case 'results': {
      const { state, total, hits, cursor: _cursor, shortfall, notes, ...paging } = reading;
      const worded = { shortfall: shortfall && word(shortfall), notes: notes?.map((note) => word(note)) };
      return { state, total, ...paging, ...worded, hits: hits.map(printedHit) };
    }
    case 'detail':
      return { state: reading.state, ...printedHit(reading.hit) };
    case 'unknown-layout':
      return { ...reading, reason: word(reading.reason) };
    default:
      return { state: reading.state };
  }
}
