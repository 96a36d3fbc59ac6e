import type { RunOptions } from '../../run/context.ts';
import type { RunReport } from '../../run/events.ts';
import { EXIT, untilStopped } from '../command.ts';
import { closingTable } from './closing-table.ts';
import { LiveProgress } from './progress.ts';
import { print, printJson, tell } from './terminal.ts';

type Followed = Required<Pick<RunOptions, 'signal' | 'onEvent'>>;

/** Shows a run's progress until it ends or Ctrl-C stops it. */
export async function withProgress<Result>(run: (options: Followed) => Promise<Result>): Promise<Result> {
  const progress = new LiveProgress();
  return untilStopped((signal) => {
    signal.addEventListener('abort', () => progress.say('Stopping; everything stored so far is kept.'));
    return run({ signal, onEvent: progress.onEvent });
  }).finally(() => progress.clear());
}

/** Follows a paper crawl, prints how it ended, and sets the exit code. */
export async function followRun(
  { json }: { json?: boolean },
  run: (options: Followed) => Promise<RunReport>,
): Promise<RunReport> {
  const notices: { source?: string; message: string }[] = [];
  const report = await withProgress(({ signal, onEvent }) =>
    run({
      signal,
      onEvent(event) {
        if (event.type === 'notice' && event.pauseSeconds === undefined)
          notices.push({ source: event.source, message: event.message });
        onEvent(event);
      },
    }),
  );
  if (json) printJson({ ...report, ...(notices.length > 0 && { notices }) });
  (json ? tell : print)(closingTable(report));
  if (report.state !== 'done') process.exitCode = EXIT.partial;
  return report;
}
