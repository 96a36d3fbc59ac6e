import { Pager, type Place, type Turned } from '../kit/api/pager.ts';
import { addressOf } from '../kit/api/parameters.ts';
import { readReply } from '../kit/api/read-reply.ts';
import { rowCount } from '../kit/readings.ts';
import { readFeed } from './parser.ts';
import { type Plan, QUERY_URL } from './translate.ts';

/** The manual allows 30,000, but offsets from about here on are answered with HTTP 500. */
export const CAP = 10_000;
const PAGE_SIZE = 200;

export class ArxivController extends Pager<Plan> {
  protected async pageAt(plan: Plan, { shown }: Place): Promise<Turned> {
    const paging = { sortOrder: 'descending', start: shown, max_results: Math.min(PAGE_SIZE, CAP - shown) };
    const reply = await this.visit.fetch(addressOf(QUERY_URL, { ...plan, ...paging }));
    const reading = readReply(this.visit, reply, readFeed);
    if (reading.state !== 'results') return { reading };
    // Short pages come in mid-list, so the next one starts after the rows that came. The engine asks again for an empty one.
    const after = shown + rowCount(reading);
    return { reading, next: after < Math.min(reading.total ?? 0, CAP) ? { shown: after } : undefined };
  }
}
