import { say } from '../../src/words/message.ts';
import type { Reply } from '../contract.ts';
import { Pager, type Place, type Turned } from '../kit/api/pager.ts';
import { encodeParameters, type QueryParameters } from '../kit/api/parameters.ts';
import { keyRefused, readReply } from '../kit/api/read-reply.ts';
import { rowCount } from '../kit/readings.ts';
import { facts } from './facts.ts';
import { type Found, readArticles, readSearch } from './parser.ts';
import type { Plan } from './translate.ts';

/** A search gives no more ids than this, and does not say that it has stopped. */
export const CAP = 9999;
const EUTILS_URL = 'https://eutils.ncbi.nlm.nih.gov/entrez/eutils';
const PAGE_SIZE = 200;
/** Room for a page's ids. A longer request is posted. */
const MAX_QUERY_CHARACTERS = 2600;

/** Takes all of a search's ids at once, so that rows cannot shift between pages, and then their records a page at a time. */
export class PubMedController extends Pager<Plan> {
  #found: Found | undefined;

  protected async pageAt({ term, sort, isPart }: Plan, { shown }: Place, isSought: boolean): Promise<Turned> {
    if (isSought || !this.#found)
      this.#found = readReply(this.visit, await this.#ask('esearch', { term, sort, retmax: CAP }), readSearch);
    const { total, ids, searchedAs, notes: warnings = [] } = this.#found;
    const notes = isPart
      ? []
      : [...(searchedAs ? [say('searchedAs', { source: facts.labels, query: searchedAs })] : []), ...warnings];
    const wanted = ids.slice(shown, shown + PAGE_SIZE);
    if (wanted.length === 0) return { reading: { state: 'results', hits: [], total, notes } };

    const page = readReply(this.visit, await this.#ask('efetch', { id: wanted.join(), retmode: 'xml' }), readArticles);
    // A reply with no record at all is a refusal, which the engine waits out.
    if (rowCount(page) === 0) return { reading: { ...page, total, notes } };
    const given = new Set(page.hits.map(({ id }) => id));
    const lacking = wanted.filter((id) => !given.has(id));
    if (lacking.length > 0) notes.push(say('noRecordForIds', { ids: lacking }));
    const unreadable = Math.max(0, wanted.length - page.hits.length);
    const after = shown + wanted.length;
    return {
      reading: { ...page, total, notes, unreadable, reach: ids.length < total ? ids.length : undefined },
      next: after < ids.length ? { shown: after } : undefined,
    };
  }

  async #ask(utility: 'esearch' | 'efetch', parameters: QueryParameters): Promise<Reply> {
    const { visit } = this;
    const url = `${EUTILS_URL}/${utility}.fcgi`;
    const asked = encodeParameters({ db: 'pubmed', ...parameters, tool: 'siku' });
    const query = [asked, encodeParameters({ email: visit.contact, api_key: visit.apiKey })].filter(Boolean).join('&');
    const form = { method: 'POST', headers: { 'content-type': 'application/x-www-form-urlencoded' }, body: query };
    const reply = await (asked.length > MAX_QUERY_CHARACTERS ? visit.fetch(url, form) : visit.fetch(`${url}?${query}`));
    const perSecond = Number(reply.headers['x-ratelimit-limit']);
    if (perSecond > 0) visit.slowTo(1000 / perSecond);
    if (reply.status >= 400 && /API key invalid/i.test(reply.text)) throw keyRefused('pubmed');
    return reply;
  }
}
