import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { fill } from '../../../bench/support/search-library.ts';
import { syntheticObservations } from '../../../bench/support/synthetic-papers.ts';
import { openDatabase } from '../../../db/connection/open.ts';
import { storeObservations } from '../../../db/papers/store.ts';
import { seen, WHOLE } from '../../db/records.ts';
import { times } from './inputs.ts';
import { answerTo, served } from './server-cases.ts';

/** The command, after filling its library with `observations(size)`. */
const onLibrary =
  (observations, command, store = fill) =>
  async (size, folder) => {
    const db = await openDatabase(join(folder, 'library.db'));
    await store(db, observations(size)).finally(() => db.close());
    return command;
  };
const papers = (size) => syntheticObservations(size, { overlap: 0 });
const copies = (size) => times(size, (at) => seen('cnki', `copy${at}`, WHOLE));
const longAbstract = (size) => [seen('cnki', 'a', { ...WHOLE, abstract: `${'a'.repeat(size - 1)}z` })];
const bilingual = (size) =>
  times(size, (at) => seen('cnki', `a${at}`, { title: 'T', keywords: [`术语${at}`], keywordsEn: [`term ${at}`] }));
const SERVE = ['serve', '--port', '0'];

async function screen(_size, url) {
  const headers = { 'content-type': 'application/json' };
  // With both kinds of decision made, the rest of the queue is ranked.
  for (let id = 1; id <= 10; id++) {
    const body = JSON.stringify({ id, verdict: id % 2 ? 'included' : 'excluded' });
    await answerTo(`${url}/api/screening`, { method: 'POST', headers, body });
  }
  for (;;) {
    const answer = await answerTo(`${url}/api/screening`);
    if (!answer.includes('"isRanked":false')) return answer;
    await new Promise((resolve) => setTimeout(resolve, 2_000));
  }
}

export const LIBRARY_CASES = [
  { name: 'analysis, papers', limit: 100_000, refusal: /at most 100,000/, args: onLibrary(papers, ['analyze']) },
  {
    ...served('screening, papers', 100_000, /^413 .*100,000/, screen, /^200 .*"isRanked":true/),
    args: onLibrary(papers, SERVE),
  },
  {
    ...served(
      'glossary, pairs',
      50_000,
      /^413 .*50,000/,
      (_size, url) => answerTo(`${url}/api/glossary/export`),
      /^200 .*term 49999/s,
    ),
    args: onLibrary(bilingual, SERVE),
  },
  // 447 records make 99,681 pairs.
  {
    name: 'split, records',
    limit: 447,
    refusal: /the limit is 100000/,
    args: onLibrary(copies, ['split', '1'], storeObservations),
  },
  {
    name: 'export, characters of a cell',
    limit: 32_767,
    read: /az<\/t>/,
    refusal: /a… \[cut\]<\/t>/,
    pastCode: 0,
    args: onLibrary(longAbstract, ['export', '--out', 'a.xlsx']),
    written: (folder) => strFromU8(unzipSync(readFileSync(join(folder, 'a.xlsx')))['xl/worksheets/sheet1.xml']),
  },
];
