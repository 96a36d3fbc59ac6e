import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readRecords } from '../../src/formats/import/open-export.ts';
import { scratchFolder } from '../support/scratch.ts';

const folder = scratchFolder();
let count = 0;

/** The name never tells the format. */
export function saved(content) {
  const path = join(folder, `file-${count++}.dat`);
  writeFileSync(path, Array.isArray(content) ? `${content.join('\n')}\n` : content);
  return path;
}

export const read = (content) => readRecords(saved(content));
export const recordsIn = async (content) => (await read(content)).records.map(({ record }) => record);
export const jsonLines = (objects) => saved(objects.map((object) => JSON.stringify(object)));
