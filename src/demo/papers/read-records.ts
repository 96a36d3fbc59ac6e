import { gunzipSync } from 'node:zlib';
import { InputError, messageOf } from '../../errors.ts';
import { decodeText, readBytes } from '../../read-text.ts';
import { papersFromRecords } from './from-record.ts';
import type { StandInPaper } from './paper.ts';

const MAX_BYTES = 200_000_000;
/** A record that names no site is held once for each stand-in. */
const MAX_LINES = 100_000;

function unpack(bytes: Buffer, path: string): Buffer {
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_BYTES });
  } catch (error) {
    throw new InputError(`Cannot unpack ${path} within ${MAX_BYTES / 1_000_000} MB: ${messageOf(error)}.`);
  }
}

/** The records of a JSON Lines file, gzipped if its name ends in `.gz`. An error names the line. */
export async function readStandInRecords(path: string): Promise<StandInPaper[]> {
  const bytes = await readBytes(path, MAX_BYTES);
  const text = decodeText(/\.gz$/i.test(path) ? unpack(bytes, path) : bytes, path);
  const lines = text.trimEnd().split(/\r\n|\r|\n/, MAX_LINES + 1);
  if (lines.length > MAX_LINES) throw new InputError(`${path} has more than the limit of ${MAX_LINES} lines.`);
  const lineNumbers: number[] = [];
  const records = lines.flatMap((line, index): unknown[] => {
    if (!line.trim()) return [];
    lineNumbers.push(index + 1);
    try {
      return [JSON.parse(line.trim())];
    } catch (error) {
      throw new InputError(`${path}, line ${index + 1} is not JSON (${messageOf(error)}); write one record a line.`);
    }
  });
  return papersFromRecords(records, (index) => `${path}, line ${lineNumbers[index]}`);
}
