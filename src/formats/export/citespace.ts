import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../../errors.ts';
import type { Paper } from '../../paper/record.ts';
import { say } from '../../words/message.ts';
import { type WriteOptions, writeWhole } from '../write-whole.ts';
import { refWorks } from './tagged.ts';

const PAPERS_A_FILE = 500;

async function* fileTexts(papers: AsyncIterable<Paper[]>): AsyncGenerator<string[]> {
  const records: string[] = [];
  for await (const batch of papers) {
    for (const paper of batch) if (records.push(`${refWorks(paper)}\r\n`) === PAPERS_A_FILE) yield records.splice(0);
  }
  if (records.length > 0) yield records;
}

/** Writes `download_1.txt`, `download_2.txt`… as CNKI would, and returns the number of papers. */
export async function exportCiteSpace(
  papers: AsyncIterable<Paper[]>,
  folder: string,
  options: WriteOptions,
): Promise<number> {
  const names = await readdir(folder).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOTDIR') throw new InputError(say('citeSpaceNeedsFolder', { folder }));
    return [];
  });
  // CiteSpace reads every such file, so one left from a longer export would be mixed in.
  const earlier = new Set(names.filter((name) => /^download_\d+\.txt$/.test(name)));
  if (earlier.size > 0 && !options.force) {
    throw new InputError(say('citeSpaceFolderTaken', { folder, file: [...earlier][0] ?? '' }));
  }
  let count = 0;
  await writeWhole(options, async (drafts) => {
    for await (const records of fileTexts(papers)) {
      const name = `download_${count / PAPERS_A_FILE + 1}.txt`;
      await pipeline(Readable.from(records.join('')), await drafts.open(join(folder, name)));
      earlier.delete(name);
      count += records.length;
    }
  });
  for (const name of earlier) await rm(join(folder, name));
  return count;
}
