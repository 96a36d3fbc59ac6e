import type { CheerioAPI } from 'cheerio';
import { asInferred } from '../../../src/paper/kept-observation.ts';
import { isCut } from '../../../src/paper/wholeness.ts';
import { say } from '../../../src/words/message.ts';
import type { Hit, Reading } from '../../contract.ts';
import { inferReading } from '../../infer/infer.ts';
import { type InferredList, inferList, type KnownPaper } from '../../infer/list/read-papers.ts';
import { isThin, titlesAgree } from '../drive/check-results.ts';
import { unknownLayout } from '../readings.ts';
import { cleanText, withoutEmpty } from '../text/clean-text.ts';
import type { Elements } from '../text/elements.ts';
import type { InferredRow } from './route.ts';

function marksIn($: CheerioAPI, row: Elements): Pick<InferredRow, 'attributes' | 'texts'> {
  const all = row.find('*').addBack().toArray();
  return {
    attributes: all.flatMap((element) => Object.entries($(element).attr() ?? {})),
    texts: all.flatMap((element) => ($(element).children().length === 0 ? cleanText($(element).text()) : [])),
  };
}

/** A source's list, read without selectors and marked so. Each hit has the source's own id and canonical address. */
export function readInferredList(
  $: CheerioAPI,
  identify: (row: InferredRow) => Hit,
  options: { url: string; known?: readonly KnownPaper[] },
): InferredList | undefined {
  const list = inferList($, options);
  if (!list) return undefined;
  const hits = list.reading.hits.map(({ record, link: found }, at) => {
    const hit = identify({ record, link: found?.url, ...marksIn($, $(list.rows[at]) as Elements) });
    const link = hit.link && { ...hit.link, referer: options.url };
    return withoutEmpty({ ...hit, link, record: asInferred(withoutEmpty(hit.record)) });
  });
  return { ...list, reading: { ...list.reading, hits } };
}

/** The page that a row led to, read without selectors and marked so. It counts only if it shows that row's paper. */
export function readInferredDetail(html: string, url: string, row: Hit): Reading {
  const reading = inferReading(html, { url, title: row.record.title, known: [row.record] });
  if (reading.state === 'challenge' || reading.state === 'login') return reading;
  if (reading.state !== 'detail' || !titlesAgree(row, reading.hit) || isThin(row, reading.hit))
    return unknownLayout(say('noPaperInferred'));
  const { record } = reading.hit;
  // Either may bear a badge, but only a row cuts a title short.
  const isRowsBetter = !isCut(row.record.title) && row.record.title.length <= record.title.length;
  const title = isRowsBetter ? row.record.title : record.title;
  const type = row.record.type ?? record.type;
  return { state: 'detail', hit: { id: row.id, url: row.url, record: asInferred({ ...record, title, type }) } };
}
