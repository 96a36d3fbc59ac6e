import { squash } from '../../src/paper/fold.ts';
import type { PaperRecord } from '../../src/paper/record.ts';
import { isCut } from '../../src/paper/wholeness.ts';
import { say } from '../../src/words/message.ts';
import type { Exported, Hit } from '../contract.ts';
import { splitList, withoutEmpty } from '../kit/text/clean-text.ts';
import { readAbstract, readKeywords, unwrap } from '../kit/text/exported-text.ts';
import { loadPage } from '../kit/text/load-page.ts';
import { readAffiliations, splitNames } from '../kit/text/people.ts';
import { markupText, readDate, readDoi } from '../kit/text/values.ts';
import type { CnkiSelectors } from './selectors.ts';

/** One EndNote record. Its pages are not read: they often count from the front of the issue's file. */
function readRecord(text: string): PaperRecord {
  const lines = text.split(/^\s*%(?=[!-~](?:\s|$))/m).slice(1);
  const every = (tag: string): string[] =>
    lines.flatMap((line) => (line[0] === tag ? markupText(unwrap(line.slice(1))) : []));
  const first = (tag: string): string => every(tag)[0] ?? '';
  // Other kinds put other things under these tags, such as a degree or an ISBN.
  const isArticle = /^journal/i.test(first('0'));
  return withoutEmpty({
    title: first('T'),
    // The authors may run together on one line.
    authors: splitNames(every('A').join(';').replaceAll('%A ', ';')),
    ...readAffiliations(splitList(every('+'))),
    ...readAbstract(first('X')),
    keywords: readKeywords(every('K'), 'cnki'),
    year: readDate(first('D')).year,
    doi: readDoi(first('R')),
    supervisors: /^thesis/i.test(first('0')) ? splitNames(every('Y').join(';')) : undefined,
    ...(isArticle && { venue: first('J'), volume: first('V'), issue: first('N'), issn: first('@') }),
  });
}

/** A row's date may be the online one, a year or so from its issue's. */
function agrees(row: PaperRecord, record: PaperRecord): boolean {
  const names = squash(record.authors?.join('') ?? '');
  return (
    squash(row.title) === squash(record.title ?? '') &&
    (row.authors ?? []).every((name) => names.includes(squash(name))) &&
    !(Math.abs((row.year ?? Number.NaN) - (record.year ?? Number.NaN)) > 1) &&
    (!row.venue || !record.venue || squash(record.venue).startsWith(squash(row.venue.replace(/[(（].*/, ''))))
  );
}

/**
 * The records of a `ShowExport` reply, each beside its row. The reply has no ids and an order of its own, so a record
 * counts only where it fits one row and that row fits no other. Undefined for a reply that holds no record.
 */
export function readExport(html: string, selectors: CnkiSelectors, hits: Hit[]): Exported | undefined {
  const items = loadPage(html)(selectors.exportRecord);
  items.find('br').replaceWith('\n');
  const exported = items.toArray().map((_, at) => readRecord(items.eq(at).text()));
  if (exported.length === 0) return undefined;
  const fitting = hits.map(({ record: row }) => exported.filter((record) => agrees(row, record)));
  const records = hits.map(({ record: row }, at) => {
    const [record, other] = fitting[at] ?? [];
    if (!record || other || fitting.some((own, index) => index !== at && own.includes(record))) return undefined;
    const text = record.abstract ?? record.opening;
    // The page may have the abstract that the export lacks, and has the whole of one that it cuts.
    if (!text || (record.abstract && isCut(text))) return undefined;
    return { ...row, ...record, title: row.title, ...(row.venue && { venue: row.venue }) };
  });
  const unmatched = hits[fitting.findIndex((own) => own.length === 0)];
  return { records, refusal: unmatched && say('exportDisagrees', { title: unmatched.record.title }) };
}
