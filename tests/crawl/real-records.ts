import { readFileSync } from 'node:fs';
import { readStandInRecords } from '../../src/demo/stand-ins.ts';
import { sharedPath } from '../support/shared.ts';

/** The real records, each with a name for the paper that it is labelled as. */
export async function realRecords() {
  const clusters = JSON.parse(readFileSync(sharedPath('data/dedupe/chinese/clusters.json'), 'utf8'));
  const firstOf = new Map(clusters.flatMap((ids) => ids.map((id) => [id, ids[0]])));
  const records = await readStandInRecords(sharedPath('data/dedupe/chinese/records.jsonl'));
  return { records, paperOf: ({ id }) => firstOf.get(id) ?? id };
}

const bare = (id) => id.replace(/^[a-z]+_/, '').toLowerCase();
const numbersIn = (pages) => pages?.match(/\d+/g)?.map(Number).join();

/** The pages that a paper may be cited with. Where two sites differ, Wanfang's are the printed ones. */
function printedPages(records) {
  const paged = records.filter(({ type, issue, pages }) => pages && type === 'journal' && issue);
  const preferred = paged.filter(({ source }) => source !== 'cnki');
  return (preferred.length > 0 ? preferred : paged).map(({ pages }) => numbersIn(pages));
}

/** The ids of the records that a crawl got wrong, in each of three ways. */
export function faultsIn(papers, { records, paperOf, mayLackPages = false }) {
  const byId = new Map(records.map((record) => [bare(record.id), record]));
  const held = papers.map((paper) => ({ paper, own: paper.sources.map(({ id }) => byId.get(bare(id))) }));
  const stored = new Set(held.flatMap(({ own }) => own));
  const idsWhere = (isWrong) => held.filter(isWrong).map(({ own }) => own.map(({ id }) => id).join(' '));
  return {
    missing: records.filter((record) => !stored.has(record)).map(({ id }) => id),
    wronglyMerged: idsWhere(({ own }) => new Set(own.map(paperOf)).size > 1),
    wrongPages: idsWhere(({ paper, own }) => {
      if (mayLackPages && !paper.pages) return false;
      const printed = printedPages(own);
      return printed.length > 0 && !printed.includes(numbersIn(paper.pages));
    }),
  };
}
