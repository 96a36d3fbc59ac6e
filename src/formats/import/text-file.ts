import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { InputError, messageOf } from '../../errors.ts';
import { FileDecoder } from '../../read-text.ts';
import { say } from '../../words/message.ts';
import { LIMITS } from './limits.ts';

const HEAD_CHARS = 200_000;

/** A text file, perhaps gzipped, that can be read any number of times. Every line end reads as `\n`. */
export class TextFile {
  readonly path: string;
  readonly name: string;
  /** Once the text has been read through: its last line, if that has no line end, and whether a character is cut. */
  unendedLine: number | undefined;
  endsInsideCharacter = false;
  readonly #sizeBytes: number;
  readonly #gzipped: boolean;
  #maxBytes: number = LIMITS.jsonLinesBytes;

  constructor(path: string, name: string, sizeBytes: number, gzipped: boolean) {
    this.path = path;
    this.name = name;
    this.#sizeBytes = sizeBytes;
    this.#gzipped = gzipped;
  }

  /** Refuses the file now if it is larger, and later if it unpacks to more. */
  limitTo(maxBytes: number): void {
    this.#maxBytes = maxBytes;
    if (this.#sizeBytes > maxBytes)
      throw new InputError(say('fileToSplit', { file: this.name, megabytes: maxBytes / 1e6 }));
  }

  async *#bytes(): AsyncGenerator<Buffer> {
    const packedLimit = Math.max(LIMITS.gzipFreeBytes, this.#sizeBytes * LIMITS.gzipRatio);
    const maxBytes = Math.min(this.#maxBytes, packedLimit);
    const file = createReadStream(this.path);
    let total = 0;
    try {
      // The pipeline hands a fault of either stream to the loop.
      for await (const chunk of this.#gzipped ? pipeline(file, createGunzip({ chunkSize: 65_536 }), () => {}) : file) {
        total += chunk.length;
        if (total > maxBytes) break;
        yield chunk;
      }
    } catch (error) {
      throw new InputError(
        say(this.#gzipped ? 'cannotUnpack' : 'fileUnreadable', { file: this.name, cause: messageOf(error) }),
      );
    }
    if (total > maxBytes)
      throw new InputError(say('fileUnpacksTooLarge', { file: this.name, megabytes: Math.round(maxBytes / 1e6) }));
  }

  async *chunks(): AsyncGenerator<string> {
    let [held, line, isEnded] = ['', 1, true];
    const decoder = new FileDecoder(this.name);
    for await (const bytes of this.#bytes()) {
      const text = held + decoder.write(bytes);
      if (text) isEnded = /[\r\n]/.test(text.slice(-1));
      // The rest of a line end may be in the next chunk.
      held = /\r{0,2}$/.exec(text.slice(-2))?.[0] ?? '';
      const chunk = text.slice(0, text.length - held.length).replace(/\r\r?\n|\r/g, '\n');
      line += chunk.match(/\n/g)?.length ?? 0;
      yield chunk;
    }
    this.unendedLine = isEnded ? undefined : line;
    this.endsInsideCharacter = !decoder.isWhole();
    if (held) yield '\n';
  }

  async *lines(): AsyncGenerator<{ text: string; line: number }> {
    let rest = '';
    let line = 0;
    for await (const chunk of this.chunks()) {
      const texts = chunk.split('\n');
      texts[0] = rest + texts[0];
      if (texts[0].length > LIMITS.entryChars) throw this.tooLong(line + 1);
      rest = texts.pop() ?? '';
      // Joined files keep a byte order mark at each joint.
      for (const text of texts) yield { text: text.replace(/^\ufeff/, ''), line: ++line };
    }
    if (rest) yield { text: rest.replace(/^\ufeff/, ''), line: ++line };
  }

  /** The text up to about `maxChars`: by default, enough to tell the format. */
  async head(maxChars: number = HEAD_CHARS): Promise<string> {
    let head = '';
    for await (const chunk of this.chunks()) {
      head += chunk;
      if (head.length >= maxChars) break;
    }
    return head;
  }

  tooLong(line: number): InputError {
    return new InputError(say('recordTooLong', { file: this.name, line, limit: LIMITS.entryChars }));
  }
}
