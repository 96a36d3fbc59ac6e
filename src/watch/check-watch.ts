import type { Database } from '../../db/database.ts';
import type { Listing } from '../../db/runs/listings.ts';
import {
  type Check,
  type CheckOutcome,
  finishCheck,
  setCheckRun,
  sourcesThatAnswered,
  startCheck,
} from '../../db/watches/checks.ts';
import { getWatch, saveWatchList, type WatchList, watchListsOf } from '../../db/watches/watches.ts';
import { loadConfig } from '../config/load.ts';
import { crawlKind, planCrawl } from '../crawl/crawl.ts';
import { Recheck } from '../crawl/listing/recheck.ts';
import type { CrawlOptions } from '../crawl/plan/prepare.ts';
import { saidBy } from '../errors.ts';
import type { RunOptions } from '../run/context.ts';
import type { RunReport } from '../run/events.ts';
import { startRun } from '../run/life-cycle.ts';
import { type Message, type Value, word } from '../words/message.ts';
import { crawlOf, type WatchRequest } from './watch.ts';

/** A paper that comes as another goes leaves a total as it was, so every row is read this often. */
const READ_WHOLE_EVERY_MS = 28 * 86_400_000;

export interface CheckOptions extends RunOptions {
  /** Reads every row, trusting no total. */
  full?: boolean;
  /** Someone is there to pass a challenge. Otherwise no window opens, and the source is reported as challenged. */
  windows?: boolean;
}

/** What a watch's searches gave before, and give now. */
class Progress {
  readonly #earlier: WatchList[];
  readonly #isFull: boolean;
  readonly #now: { list: Omit<WatchList, 'rows'>; recheck: Recheck }[] = [];

  constructor(earlier: WatchList[], isFull: boolean) {
    this.#earlier = earlier;
    this.#isFull = isFull;
  }

  recheckOf = ({ source, sent, field }: Listing): Recheck => {
    const search = `${field}\n${sent}`;
    const earlier = this.#earlier.find((list) => list.source === source && list.search === search);
    const isTrusted = earlier && !this.#isFull && Date.now() - Date.parse(earlier.readWholeAt) < READ_WHOLE_EVERY_MS;
    const recheck = new Recheck(isTrusted ? earlier.rows : new Map());
    this.#now.push({ list: earlier ?? { source, search, readWholeAt: '' }, recheck });
    return recheck;
  };

  async save(db: Database, { watch, sources, startedAt }: Check): Promise<void> {
    for (const { list, recheck } of this.#now) {
      const readWholeAt = recheck.assumed === 0 ? startedAt : list.readWholeAt;
      if (sources[list.source]?.state === 'complete')
        await saveWatchList(db, watch, { ...list, readWholeAt, rows: recheck.rows });
    }
  }
}

/** A check is not resumed, and has no `--headed`, so what a crawl advises is put otherwise. */
function forCheck(value: Value): Value {
  if (typeof value !== 'object' || !('code' in value)) return value;
  const values = Object.fromEntries(Object.entries(value.values ?? {}).map(([name, one]) => [name, forCheck(one)]));
  if (value.code === 'tryHeaded') return values.cause ?? '';
  return { code: value.code === 'wallNotShown' ? 'checkWallNotShown' : value.code, values };
}

function outcomeOf(report: RunReport, answered: Set<string>): CheckOutcome {
  const sources: Check['sources'] = {};
  for (const [name, { state, total, listed, ...source }] of Object.entries(report.sources)) {
    const said = source.said && (forCheck(source.said) as Message | string);
    sources[name] = {
      // A source that used to let the watch in and now wants a login is a loss, not one to pass over.
      state: state === 'skipped' && answered.has(name) ? 'login' : state,
      reason: said ? word(said) : null,
      said,
      total,
      listed,
    };
  }
  const isComplete = report.complete && Object.values(sources).every(({ state }) => state !== 'login');
  return { run: report.run, state: isComplete ? 'complete' : 'partial', sources };
}

/**
 * Checks one watch now. Whatever goes wrong is in the check that it gives; it gives none if another process has the watch.
 * @example const check = await checkWatch(db, id); await deliver(db, id);
 */
export async function checkWatch(
  database: Database,
  id: number,
  options: CheckOptions = {},
): Promise<Check | undefined> {
  const { request } = await getWatch<WatchRequest>(database, id);
  const checkId = await startCheck(database, id);
  if (checkId === undefined) return undefined;
  let run: number | null = null;
  try {
    const progress = new Progress(await watchListsOf(database, id), options.full === true);
    const checking: CrawlOptions = {
      ...options,
      config: options.config ?? (await loadConfig(request.configFile)),
      confirmWindow: options.windows ? options.confirmWindow : async () => false,
      recheckOf: progress.recheckOf,
      onEvent(event) {
        if (event.type === 'started') run = event.run;
        if (event.type !== 'needs-user' || options.windows) options.onEvent?.(event);
      },
    };
    const plan = await planCrawl(database, crawlOf(request), checking);
    async function begin(db: Database, runId: number): Promise<void> {
      await plan.begin?.(db, runId);
      await setCheckRun(db, checkId as number, runId);
    }
    const report = await startRun(database, { ...crawlKind, name: 'watch' }, { ...plan, begin }, checking);
    return await database.write(async (db) => {
      const check = await finishCheck(db, checkId, outcomeOf(report, await sourcesThatAnswered(db, id)));
      if (check) await progress.save(db, check);
      return check;
    });
  } catch (error) {
    return await finishCheck(database, checkId, { run, state: 'failed', said: saidBy(error), sources: {} });
  }
}
