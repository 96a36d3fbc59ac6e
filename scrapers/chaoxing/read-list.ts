import { createHash } from 'node:crypto';
import type { CheerioAPI } from 'cheerio';
import { squash } from '../../src/paper/fold.ts';
import type { PaperRecord } from '../../src/paper/record.ts';
import { say } from '../../src/words/message.ts';
import type { Hit, Reading } from '../contract.ts';
import { unknownLayout } from '../kit/readings.ts';
import { cleanText, withoutEmpty } from '../kit/text/clean-text.ts';
import { type Elements, textOf, textPieces } from '../kit/text/elements.ts';
import { webAddress } from '../kit/text/links.ts';
import { splitNames } from '../kit/text/people.ts';
import { markupText, readCount } from '../kit/text/values.ts';
import { abstractIn, readIssue, venueIn } from './read-detail.ts';
import type { ChaoxingSelectors } from './selectors.ts';
import { articleUrl } from './urls.ts';

function digestOf({ record: { title, authors = [], venue = '', year, issue = '' } }: Hit): string {
  const facts = [title, authors[0] ?? '', venue, String(year), issue].map((fact) => squash(fact) || fact);
  return createHash('sha1').update(facts.join('\n')).digest('hex').slice(0, 20);
}

/**
 * The string in an article's address is not known to last, so its id is made from what its row says. Rows of one
 * search that say the same but lead to different articles are numbered.
 */
export class RowIds {
  readonly #addresses = new Map<string, (string | undefined)[]>();

  give(hits: Hit[]): Hit[] {
    return hits.map((hit) => {
      const digest = digestOf(hit);
      const addresses = this.#addresses.get(digest) ?? [];
      if (!addresses.includes(hit.url)) addresses.push(hit.url);
      this.#addresses.set(digest, addresses);
      const twin = addresses.indexOf(hit.url);
      return { ...hit, id: twin > 0 ? `${digest}-${twin + 1}` : digest };
    });
  }

  /** Whether a row that says the same has been given an id. */
  knows(hit: Hit): boolean {
    return this.#addresses.has(digestOf(hit));
  }
}

const TOTAL = /共检索到\s*([\d,，]+)\s*个结果/;

/** The rows of one view, by their article's address. */
function readView($: CheerioAPI, rowSelector: string, selectors: ChaoxingSelectors, pageUrl: string) {
  const hits = new Map<string, Hit>();
  let unreadable = 0;
  for (const element of $(rowSelector)) {
    const row = $(element) as Elements;
    const anchor = row.find(selectors.rowTitle).first();
    if (anchor.length === 0 || row.css('display') === 'none' || row.is('[hidden]')) continue;
    const link = webAddress(anchor.attr('href'), pageUrl);
    const url = link && articleUrl(link.href);
    // The link's own text may be cut short.
    const title = markupText(anchor.attr('title')) || textOf(anchor);
    if (!link || !url || !title) {
      // The header's links sort the table.
      if (link && row.prev().length > 0) unreadable++;
      continue;
    }
    const byline = row.find(selectors.rowAuthors).clone();
    byline.find('sup').remove();
    const names = textPieces(byline).join(byline.find('a').length > 1 ? ';' : '');
    const record = withoutEmpty<PaperRecord>({
      title,
      type: 'journal',
      authors: splitNames(names.replace(/;[,，]/g, ';').replace(/ ?(?:\.{3}|…+| 等)$/, '')),
      authorsCut: /(\.{3}|…|[ ,，;；]等)$/.test(names),
      venue: venueIn(textOf(row.find(selectors.rowVenue))),
      ...readIssue(textOf(row.find(selectors.rowIssue))),
      citedBy: readCount(textOf(row.find(selectors.rowCitations))),
      abstract: abstractIn(textOf(row.find(selectors.rowAbstract))),
    });
    hits.set(url, { url, link: { url: link.href }, record: { ...hits.get(url)?.record, ...record } });
  }
  return { hits, unreadable };
}

/** The total has no known selector. It is sought outside the rows, where a paper could quote the same words. */
export function readTotal($: CheerioAPI, selectors: ChaoxingSelectors): number | undefined {
  const body = $('body').clone();
  body.find(`script, style, ${selectors.listRow}, ${selectors.listAbstractRow}`).remove();
  return readCount(TOTAL.exec(cleanText(body.text()))?.[1]);
}

/** A result page, which may hold the table, the abstracts or both. Undefined for any other page. */
export function readList($: CheerioAPI, selectors: ChaoxingSelectors, pageUrl: string): Reading | undefined {
  const table = readView($, selectors.listRow, selectors, pageUrl);
  const abstracts = readView($, selectors.listAbstractRow, selectors, pageUrl);
  const main = table.hits.size > 0 ? table : abstracts;
  const hits = [...main.hits].map(([url, hit]) => ({
    ...hit,
    record: { ...abstracts.hits.get(url)?.record, ...hit.record },
  }));
  const total = readTotal($, selectors);
  if (hits.length > 0)
    return withoutEmpty({
      state: 'results',
      hits: new RowIds().give(hits),
      total,
      unreadable: main.unreadable || undefined,
    });
  if (total === undefined) return undefined;
  return total === 0 ? { state: 'empty' } : unknownLayout(say('totalWithoutRows', { total }));
}
