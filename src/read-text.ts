import { isAscii } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { parse, TomlError } from 'smol-toml';
import type { z } from 'zod';
import { InputError, messageOf } from './errors.ts';
import { say } from './words/message.ts';

const WORDS_BEYOND_ASCII = /[a-z]{0,20}(?:[\x80-\xff][!-~]{0,20})+/gi;
const ENCODINGS = ['utf-8', 'GB18030', 'Big5', 'SHIFT_JIS'];
/** Below this the detector only guesses. */
const MIN_CONFIDENCE = 0.03;
const SAMPLE_BYTES = 65_536;
/** Windows-1252 fits any bytes, but makes nonsense of other scripts: `¹Å¼®`, `Ã©`. */
const NO_WESTERN_TEXT =
  /[¡-ÿ]{3}|(?<![A-Za-z])[\x81-ÿ][¡-ÿ](?![A-Za-z])|[¡-¨ÂÃ][¡-ÿ]|[À-ÿ][¡-©¬¯-¸¼-¿]|[\x81-\x84]\d[\x81-\xfe]\d|\0/;

export function unreadableFile(file: string, error: unknown): InputError {
  const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
  return new InputError(say('fileUnreadable', { file, cause: isMissing ? say('noFileThere') : messageOf(error) }));
}

/** A user's file, refused at once if it is past `maxBytes`. */
export async function readBytes(path: string, maxBytes: number, name = path): Promise<Buffer> {
  try {
    const found = await stat(path);
    if (found.isFile() && found.size <= maxBytes) return await readFile(path);
    // A pipe has no size until it has been read.
    const piped = found.isFile() ? undefined : await buffer(createReadStream(path, { end: maxBytes }));
    if (piped && piped.length <= maxBytes) return piped;
  } catch (error) {
    throw unreadableFile(name, error);
  }
  throw new InputError(say('fileTooLarge', { file: name, megabytes: maxBytes / 1e6 }));
}

export const wrongEncoding = (name: string): InputError => new InputError(say('fileNotText', { file: name }));

/** The detector weighs all that it is shown, so English would drown a few Chinese words. */
function encodingOf(bytes: Uint8Array): string {
  const start = Math.max(0, bytes.findIndex((byte) => byte > 127) - 20);
  const text = Buffer.from(bytes.subarray(start, start + SAMPLE_BYTES)).toString('latin1');
  if (/^(?:\xff\xfe|\xfe\xff)/.test(text)) return 'utf-16';
  // A zero byte shows a binary file, or UTF-16 without its mark, which UTF-8 refuses.
  if (text.includes('\0')) return 'utf-8';
  const sample = `${text.match(WORDS_BEYOND_ASCII)?.join(' ')}${/[\x80-\xff]$/.test(text) ? '' : ' '}`;
  const usual = NO_WESTERN_TEXT.test(sample) ? 'GB18030' : 'Windows-1252';
  const options = { includeEncodings: [...ENCODINGS, usual], noMatchEncoding: usual };
  const { encoding, confidence } = chardet.detect(Buffer.from(sample, 'latin1'), options);
  return encoding && confidence >= MIN_CONFIDENCE ? encoding : usual;
}

/** Decodes one text, piece by piece. Bytes that do not fit its encoding are refused, never replaced. */
export class FileDecoder {
  readonly #name: string;
  #encoding: string | undefined;
  #decoder: ReturnType<typeof iconv.getDecoder> | undefined;

  constructor(name: string) {
    this.#name = name;
  }

  write(bytes: Uint8Array): string {
    if (!this.#decoder && isAscii(bytes)) return iconv.decode(bytes, 'ascii');
    try {
      this.#encoding ??= encodingOf(bytes);
      // One name stands for both byte orders.
      this.#decoder ??= iconv.getDecoder(this.#encoding, {
        fatal: true,
        defaultEncoding: bytes[0] === 0xfe ? 'utf-16be' : undefined,
      });
      const text = this.#decoder.write(bytes);
      if (this.#encoding !== 'Windows-1252' || !NO_WESTERN_TEXT.test(text)) return text;
    } catch {
      // The decoder says only that some bytes do not fit.
    }
    throw wrongEncoding(this.#name);
  }

  /** Ends the text, and says whether its last character was whole. */
  isWhole(): boolean {
    try {
      this.#decoder?.end();
      return true;
    } catch {
      return false;
    }
  }
}

export function decodeText(bytes: Uint8Array, name: string): string {
  const decoder = new FileDecoder(name);
  const text = decoder.write(bytes);
  if (!decoder.isWhole()) throw wrongEncoding(name);
  return text;
}

export async function readText(path: string, maxBytes: number): Promise<string> {
  return decodeText(await readBytes(path, maxBytes), path);
}

const MAX_TOML_BYTES = 1_000_000;

function describeIssue(issue: z.core.$ZodIssue): string {
  if (issue.code === 'unrecognized_keys') return `unknown key "${[...issue.path, issue.keys[0]].join('.')}"`;
  return `${issue.path.join('.')}: ${issue.message}`;
}

/** Reads and validates a TOML file. Its errors name the line or key but never quote the file, which may hold a password. */
export async function readToml<Schema extends z.ZodType>(path: string, schema: Schema): Promise<z.infer<Schema>> {
  const text = await readText(path, MAX_TOML_BYTES);
  let data: unknown;
  try {
    data = parse(text, { maxDepth: 20 });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const hint = /escape/.test(messageOf(error)) ? '; put text with backslashes, such as a path, in single quotes' : '';
    throw new InputError(`${path}, line ${error.line}: ${messageOf(error)}${hint}.`);
  }
  const result = schema.safeParse(data);
  if (!result.success)
    throw new InputError(`${path}: ${result.error.issues.slice(0, 3).map(describeIssue).join('; ')}.`);
  return result.data;
}
