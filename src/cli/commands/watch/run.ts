import type { Database } from '../../../../db/database.ts';
import { getPapers } from '../../../../db/papers/read.ts';
import type { Check } from '../../../../db/watches/checks.ts';
import { reportedIds } from '../../../../db/watches/finds.ts';
import { getWatch } from '../../../../db/watches/watches.ts';
import type { Paper } from '../../../paper/record.ts';
import { type CheckOptions, checkWatch } from '../../../watch/check-watch.ts';
import { deliver } from '../../../watch/deliver.ts';
import { backlogOf, headlineOf, troublesOf } from '../../../watch/describe-check.ts';
import { isDue, summarizeWatches, type WatchSummary } from '../../../watch/summarize-watch.ts';
import { say } from '../../../words/message.ts';
import { type CommonArguments, EXIT, untilStopped } from '../../command.ts';
import { withLibrary } from '../../options/library.ts';
import { readWatchId } from '../../options/scope.ts';
import { withProgress } from '../../output/follow-run.ts';
import { paperSummary } from '../../output/papers.ts';
import { print, printJson, tell, worded } from '../../output/terminal.ts';

const PAPERS_SHOWN = 50;

/** `check` is null where another process had the watch. */
interface Checked {
  id: number;
  query: string;
  check: Check | null;
  papers: Paper[];
}

function checkedText({ id, query, check, papers }: Checked): string {
  const more = papers.length - PAPERS_SHOWN;
  return [
    say('watchChecked', { id, query, headline: check ? headlineOf(check) : say('watchTaken') }),
    ...(check ? troublesOf(check) : []),
    ...papers.slice(0, PAPERS_SHOWN).map(paperSummary),
    ...(more > 0 ? [say('watchMorePapers', { count: more, id })] : []),
  ]
    .map(worded)
    .join('\n');
}

/** Nothing if the watch is gone or not due. That is asked afresh: the checks before it may have taken hours. */
async function checkOne(
  db: Database,
  id: number,
  options: CheckOptions & { due?: boolean },
): Promise<Checked | undefined> {
  const watch = (await summarizeWatches(db)).find((one) => one.id === id);
  if (!watch || (options.due && !isDue(watch))) return undefined;
  const check = (await checkWatch(db, id, options)) ?? null;
  return { id, query: watch.query, check, papers: check ? await getPapers(db, await reportedIds(db, check.id)) : [] };
}

export function runWatches(
  options: CommonArguments & { ids?: string[]; due?: boolean; full?: boolean; windows?: boolean },
): Promise<void> {
  const { due, full, windows, json } = options;
  const named = new Set(options.ids?.map(readWatchId));
  return withLibrary(options, async ({ db, config }) => {
    for (const id of named) await getWatch(db, id);
    const chosen = async (): Promise<WatchSummary[]> =>
      (await summarizeWatches(db)).filter(({ id }) => named.size === 0 || named.has(id));
    const ids = (await chosen()).map(({ id }) => id);
    if (ids.length === 0) tell(say('nothingWatched'));
    const settings = { due, full, windows, config: options.config === undefined ? undefined : config };
    const watches: Checked[] = [];
    const isStopped = await untilStopped(async (signal) => {
      for (const id of ids) {
        if (signal.aborted) break;
        const checked = await withProgress((followed) => checkOne(db, id, { ...settings, ...followed }));
        if (checked) {
          watches.push(checked);
          // Its papers now count as reported, so they are printed before anything else can go wrong.
          (json ? tell : print)(checkedText(json ? { ...checked, papers: [] } : checked));
        }
        await deliver(db, id, { skipWait: true, signal });
      }
      return signal.aborted;
    });
    const backlogs = (await chosen()).flatMap((watch) =>
      backlogOf(watch).map((said) => say('ofWatch', { id: watch.id, said })),
    );
    const complete = !isStopped && watches.every(({ check }) => check?.state === 'complete');
    if (json) printJson({ complete, delivered: backlogs.length === 0, watches });
    for (const line of backlogs) tell(line);
    if (!complete || backlogs.length > 0) process.exitCode = EXIT.partial;
    if (watches.some(({ check }) => check?.state === 'failed')) process.exitCode = EXIT.failed;
  });
}
