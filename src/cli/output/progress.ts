import stringWidth from 'string-width';
import type { CrawlEvent } from '../../run/events.ts';
import { pagesCells, sourceCells } from '../../run/progress.ts';
import { say, type Value } from '../../words/message.ts';
import { plain, table, tell } from './terminal.ts';

/** Where stderr is a file or a pipe, a source's line is repeated no more often than this. */
const LOG_EVERY_MS = 10_000;

const cutTo = (line: string, columns: number): string =>
  stringWidth(line) > columns ? cutTo(line.slice(0, Math.min(columns, line.length - 1)), columns) : line;

/** A line for each source on stderr, redrawn in place on a terminal. */
export class LiveProgress {
  readonly #sources = new Map<string, Value[]>();
  readonly #loggedMs = new Map<string, number>();
  #linesDrawn = 0;

  onEvent = (event: CrawlEvent): void => {
    if (event.type === 'progress') {
      const { source, progress } = event;
      this.#show(source, sourceCells(progress), {
        hasBegun: progress.listed > 0,
        hasEnded: progress.activity === 'stopped',
      });
    } else if (event.type === 'pages') {
      this.#show(event.site, pagesCells(event), { hasBegun: event.pages > 0 });
    } else if (event.type === 'notice' || event.type === 'needs-user') {
      const { source, message, said = message } = event;
      this.tell(source ? say('ofSource', { source, said }) : said);
    }
  };

  tell(message: Value): void {
    this.clear();
    tell(message);
    this.#draw();
  }

  clear(): void {
    if (this.#linesDrawn === 0) return;
    process.stderr.moveCursor(0, -this.#linesDrawn);
    process.stderr.cursorTo(0);
    process.stderr.clearScreenDown();
    this.#linesDrawn = 0;
  }

  #show(source: string, cells: Value[], { hasBegun, hasEnded }: { hasBegun: boolean; hasEnded?: boolean }): void {
    this.#sources.set(source, [source, ...cells]);
    if (process.stderr.isTTY) {
      this.clear();
      this.#draw();
    } else if (hasEnded || (hasBegun && Date.now() - (this.#loggedMs.get(source) ?? 0) > LOG_EVERY_MS)) {
      this.#loggedMs.set(source, Date.now());
      tell(say('ofSource', { source, said: cells.filter(Boolean) }));
    }
  }

  #draw(): void {
    if (!process.stderr.isTTY || this.#sources.size === 0) return;
    const lines = table([...this.#sources.values()]).split('\n');
    // A line that wrapped could not be cleared by counting lines.
    for (const line of lines) process.stderr.write(`${cutTo(plain(line), (process.stderr.columns || 80) - 1)}\n`);
    this.#linesDrawn = lines.length;
  }
}
