import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { insertAll } from '../../db/batches.ts';
import type { Database } from '../../db/database.ts';
import { toRow } from '../../db/papers/read.ts';
import { savePapers } from '../../db/papers/save.ts';
import type { KeptObservation } from '../../src/paper/kept-observation.ts';
import type { Observation, PaperRecord } from '../../src/paper/record.ts';
import { sharedPath } from '../../tests/support/shared.ts';
import { seededRandom } from './synthetic-papers.ts';

type CorpusRecord = Required<Pick<PaperRecord, 'title' | 'abstract' | 'authors' | 'keywords' | 'venue' | 'year'>> &
  Pick<PaperRecord, 'titleEn' | 'affiliations'>;

export function corpusRecords(): CorpusRecord[] {
  const lines = gunzipSync(readFileSync(sharedPath('data', 'corpus', 'papers.jsonl.gz')))
    .toString()
    .trim()
    .split('\n');
  return lines.map((line) => {
    const { title, titleEn, abstract, authors, affiliations, keywords, venue, year } = JSON.parse(line);
    return { title, titleEn: titleEn ?? undefined, abstract, authors, affiliations, keywords, venue, year };
  });
}

export const observed = (record: PaperRecord, at: number): Observation => ({
  source: ['cnki', 'wanfang', 'cqvip'][at % 3] as string,
  depth: 'detail',
  record,
});

/**
 * Distinct papers spliced from real ones. They keep the corpus's narrow subjects, so a common term matches a far larger
 * share of them than it would in a general library: the hard case for an index.
 */
export function* splicedObservations(corpus: CorpusRecord[], count: number): Generator<Observation> {
  const random = seededRandom(count);
  const any = (): CorpusRecord => corpus[Math.floor(random() * corpus.length)] as CorpusRecord;
  const splice = (head: string, tail: string): string => head.slice(0, head.length >> 1) + tail.slice(tail.length >> 1);
  for (let at = 0; at < count; at++) {
    const [first, second] = [any(), any()];
    const record = {
      ...any(),
      title: splice(first.title, second.title),
      titleEn: undefined,
      abstract: splice(first.abstract, second.abstract),
      keywords: [...new Set([...first.keywords.slice(0, 2), ...second.keywords.slice(2)])],
      authors: any().authors.map((name) => name.slice(0, 1) + any().authors[0]?.slice(1)),
    };
    yield observed(record, at);
  }
}

/** Stores each observation as a paper of its own. Matching them would take most of a benchmark's time. */
export async function fill(database: Database, observations: Iterable<Observation>): Promise<void> {
  const addedAt = new Date().toISOString();
  const batch: KeptObservation[] = [];
  const flush = (): Promise<void> =>
    database.write(async (db) => {
      await insertAll(db, 'observations', batch.map(toRow));
      await savePapers(
        db,
        batch.splice(0).map((kept) => [kept]),
      );
    });
  let id = 0;
  for (const { source, depth, record } of observations) {
    const seen = { source, depth, record, sourceId: String(++id), url: null, places: [], printedSince: false };
    if (batch.push({ ...seen, id, key: `${source}:${id}`, paperId: id, addedAt, updatedAt: addedAt }) === 1000)
      await flush();
  }
  await flush();
}
