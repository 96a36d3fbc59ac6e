import type { CrawlEvent, SourceProgress } from '../../run/events.ts';
import { plain, table, tell } from './terminal.ts';

/** Where stderr is a file or a pipe, a source's line is repeated no more often than this. */
const LOG_EVERY_MS = 10_000;

function timeLeft(seconds: number): string {
  if (seconds < 90) return `${seconds} s`;
  return seconds < 5_400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3_600).toFixed(1)} h`;
}

function cellsOf(
  source: string,
  { activity, state, total, listed, details, queued, secondsLeft }: SourceProgress,
): string[] {
  const stopped = activity === 'stopped';
  return [
    source,
    stopped ? state : activity.replace('needs-user', 'needs you'),
    `${listed}${total === null ? '' : ` of ${total}`} listed`,
    details + queued > 0 ? `${details} details${queued > 0 ? `, ${queued} waiting` : ''}` : '',
    stopped || !secondsLeft || activity === 'needs-user' ? '' : `about ${timeLeft(secondsLeft)} left`,
  ];
}

/** A line for each source on stderr, redrawn in place on a terminal. */
export class LiveProgress {
  readonly #sources = new Map<string, string[]>();
  readonly #loggedMs = new Map<string, number>();
  #linesDrawn = 0;

  onEvent = (event: CrawlEvent): void => {
    if (event.type === 'progress') {
      const { source, progress } = event;
      this.#show(source, cellsOf(source, progress), {
        hasBegun: progress.listed > 0,
        hasEnded: progress.activity === 'stopped',
      });
    } else if (event.type === 'pages') {
      const { site, pages, waiting, secondsLeft } = event;
      const left = secondsLeft ? `at least ${timeLeft(secondsLeft)} left` : '';
      this.#show(site, [site, `${pages} stored`, `${waiting} waiting`, left], { hasBegun: pages > 0 });
    } else if (event.type === 'notice' || event.type === 'needs-user') {
      this.say(event.source ? `${event.source}: ${event.message}` : event.message);
    }
  };

  say(message: string): void {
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

  #show(source: string, cells: string[], { hasBegun, hasEnded }: { hasBegun: boolean; hasEnded?: boolean }): void {
    this.#sources.set(source, cells);
    if (process.stderr.isTTY) {
      this.clear();
      this.#draw();
    } else if (hasEnded || (hasBegun && Date.now() - (this.#loggedMs.get(source) ?? 0) > LOG_EVERY_MS)) {
      this.#loggedMs.set(source, Date.now());
      tell(`${source}: ${cells.slice(1).filter(Boolean).join(', ')}`);
    }
  }

  #draw(): void {
    if (!process.stderr.isTTY || this.#sources.size === 0) return;
    const lines = table([...this.#sources.values()]).split('\n');
    // A line that wrapped could not be cleared by counting lines.
    for (const line of lines) process.stderr.write(`${plain(line).slice(0, (process.stderr.columns || 80) - 1)}\n`);
    this.#linesDrawn = lines.length;
  }
}
