import { storeObservations } from '../../db/papers/store.ts';
import { addHits, createListing } from '../../db/runs/listings.ts';
import { createRun, finishRun } from '../../db/runs/runs.ts';

const WORDS = {
  农学: ['水稻', '土壤', '施肥', '灌溉', '产量', '小麦', '育种'],
  医学: ['患者', '手术', '疗效', '血压', '护理', '肿瘤', '用药'],
  法学: ['合同', '诉讼', '立法', '侵权', '法院', '证据', '刑罚'],
};
export const FIELDS = Object.keys(WORDS);

/** The nth fictitious paper of a field. No two are taken for one. */
export function paperIn(field, nth) {
  const word = (step) => WORDS[field][(nth * step + step) % 7];
  const mark = String.fromCodePoint(0x5000 + 40 * FIELDS.indexOf(field) + nth);
  return {
    title: `${mark.repeat(3)}地区${word(1)}与${word(2)}的关系`,
    authors: [`作者${mark}`],
    abstract: `本文考察${word(3)}对${word(4)}的影响,并讨论${word(5)}。`,
    year: 2000 + nth,
  };
}

export const examplesOf = (fields = FIELDS, count = 6) =>
  fields.flatMap((field) => Array.from({ length: count }, (_, nth) => ({ ...paperIn(field, 20 + nth), 学科: field })));

/** Stores records as one finished crawl, and gives their papers' ids. */
export async function addPapers(db, records, { project, source = 'cnki' } = {}) {
  const runId = await createRun(db, { kind: 'crawl', project, options: {} });
  const listingId = await createListing(db, runId, { source, query: `q${runId}`, state: 'complete' });
  const stored = await storeObservations(
    db,
    records.map((record) => ({ source, id: record.title, depth: 'detail', record })),
  );
  await addHits(
    db,
    listingId,
    0,
    stored.map(({ observationId }) => observationId),
  );
  await finishRun(db, runId, 'done');
  return stored.map(({ paperId }) => paperId);
}
