import { Writable } from 'node:stream';
import stringWidth from 'string-width';
import { showControls } from '../../show-controls.ts';
import { type Value, word } from '../../words/message.ts';
import { figure, type Language } from '../../words/template.ts';

/** A variable says more than the system's setting, which is all that Windows has. */
const { LC_ALL, LC_MESSAGES, LANG } = process.env;
const locale = LC_ALL || LC_MESSAGES || LANG || Intl.DateTimeFormat().resolvedOptions().locale;
let language: Language = /^zh(?![a-z])/i.test(locale) ? 'zh' : 'en';

/** For `--language`, which overrides the locale. */
export function setLanguage(chosen: Language): void {
  language = chosen;
}

/** A message in the user's language. `print`, `tell` and `table` word their own. */
export const worded = (said: Value): string => word(said, language);

/** Text from a site must not drive the terminal. */
export function plain(text: string): string {
  return showControls(text.replaceAll('\r\n', '\n'));
}

/** A result, on stdout. */
export function print(said: Value): void {
  process.stdout.write(`${plain(worded(said))}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${showControls(JSON.stringify(value))}\n`);
}

/** A file's content, on stdout: as it is for a pipe, and as plain text for a terminal. */
export function printFile(content: string | Uint8Array, written?: () => void): void {
  process.stdout.write(process.stdout.isTTY ? plain(Buffer.from(content).toString()) : content, written);
}

/** `printFile` as a stream, which may be ended or destroyed while stdout lives on. */
export const stdoutFile = (): Writable => new Writable({ write: (chunk, _, next) => printFile(chunk, () => next()) });

/** Progress or a warning, on stderr. */
export function tell(said: Value): void {
  process.stderr.write(`${plain(worded(said))}\n`);
}

export const localTime = (iso: string): string => new Date(iso).toLocaleString('sv').slice(0, 16);

/** Aligned columns, with Chinese characters counted as two. A column that holds a number is set to the right. */
export function table(rows: Value[][]): string {
  const cells = rows.map((row) =>
    row.map((cell) => (typeof cell === 'number' ? figure(cell) : plain(worded(cell)).replace(/[\n\t]/g, ' '))),
  );
  const columns = (cells[0] ?? []).map((_, at) => ({
    width: cells.reduce((widest, row) => Math.max(widest, stringWidth(row[at] ?? '')), 0),
    numeric: rows.some((row) => typeof row[at] === 'number'),
  }));
  const line = (row: string[]): string =>
    columns
      .map(({ width, numeric }, at) => {
        const cell = row[at] ?? '';
        const padding = ' '.repeat(width - stringWidth(cell));
        return numeric ? padding + cell : cell + padding;
      })
      .join('  ')
      .trimEnd();
  return cells.map(line).join('\n');
}
