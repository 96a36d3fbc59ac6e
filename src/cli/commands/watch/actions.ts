import { resolve } from 'node:path';
import { streamPapers } from '../../../../db/papers/read.ts';
import { findsOf } from '../../../../db/watches/finds.ts';
import { getWatch, removeWatch, updateWatch } from '../../../../db/watches/watches.ts';
import { InputError } from '../../../errors.ts';
import { atomFeed } from '../../../watch/atom-feed.ts';
import { backlogOf, headlineOf, troublesOf } from '../../../watch/describe-check.ts';
import { readSchedule } from '../../../watch/schedule.ts';
import { isDue, summarizeWatch, summarizeWatches, type WatchSummary } from '../../../watch/summarize-watch.ts';
import type { WatchRequest } from '../../../watch/watch.ts';
import { readWebhook } from '../../../watch/webhook.ts';
import { say } from '../../../words/message.ts';
import type { CommonArguments } from '../../command.ts';
import { bySource, readNames } from '../../options/crawl.ts';
import { withLibrary, withLibraryToFill } from '../../options/library.ts';
import { readWatchId } from '../../options/scope.ts';
import { paperSummary } from '../../output/papers.ts';
import { localTime, print, printFile, printJson, tell, worded } from '../../output/terminal.ts';

type OneWatch = CommonArguments & { id: string };
type Settings = { schedule?: string; webhook?: string };
type Reach = { source?: string[]; verbatim?: string[]; baseUrl?: string[]; project?: string; interval?: number };

function watchText(watch: WatchSummary): string {
  const { id, query, schedule, sources, project, webhook, lastCheck, nextCheckAt } = watch;
  const facts = [
    `${schedule}, ${isDue(watch) ? 'due now' : `next at ${localTime(nextCheckAt)}`}`,
    sources?.join(', '),
    project && `project ${project}`,
    webhook && `webhook ${webhook.label}`,
  ];
  const last = lastCheck
    ? [`${localTime(lastCheck.startedAt)}: ${worded(headlineOf(lastCheck))}`, ...troublesOf(lastCheck)]
    : [];
  return [`${id}  ${query}`, facts.filter(Boolean).join(' | '), ...last, ...backlogOf(watch)]
    .map(worded)
    .join('\n    ');
}

export async function add(options: CommonArguments & Settings & Reach & { query?: string[] }): Promise<void> {
  const { addWatch } = await import('../../../watch/watch.ts');
  const { schedule, webhook, project } = options;
  const given = {
    ...{ query: options.query?.join(' ') ?? '', schedule, webhook, project },
    sources: readNames(options.source),
    verbatim: bySource('verbatim', options.verbatim),
    baseUrls: bySource('base-url', options.baseUrl),
    intervalSeconds: options.interval,
    configFile: options.config && resolve(options.config),
  };
  await withLibraryToFill(options, async ({ db, config }) => {
    const { id, notes } = await addWatch(db, given, { config });
    const watch = await summarizeWatch(db, await getWatch<WatchRequest>(db, id));
    if (options.json) printJson(watch);
    else print(watchText(watch));
    tell([...notes, 'It is checked while "siku serve" runs, and by "siku watch run".'].join('\n'));
  });
}

export function list(options: CommonArguments): Promise<void> {
  return withLibrary(options, async ({ db }) => {
    const watches = await summarizeWatches(db);
    if (options.json) printJson(watches);
    else print(watches.map(watchText).join('\n') || say('nothingWatched'));
  });
}

export function show(options: OneWatch): Promise<void> {
  return withLibrary(options, async ({ db }) => {
    const watch = await summarizeWatch(db, await getWatch<WatchRequest>(db, readWatchId(options.id)));
    const foundAt = new Map((await findsOf(db, watch.id)).map((find) => [find.paperId, find.foundAt]));
    (options.json ? tell : print)(watchText(watch));
    let heading: string | undefined;
    for await (const papers of streamPapers(db, { ids: [...foundAt.keys()] })) {
      for (const paper of papers) {
        const time = foundAt.get(paper.id) as string;
        if (options.json) printJson({ ...paper, foundAt: time });
        else print(`${time === heading ? '' : `\nFound ${localTime(time)}\n`}${paperSummary(paper)}`);
        heading = time;
      }
    }
  });
}

export function feed(options: OneWatch): Promise<void> {
  return withLibrary(options, async ({ db }) => printFile(`${await atomFeed(db, readWatchId(options.id))}\n`));
}

export function set({ schedule, webhook, ...options }: OneWatch & Settings): Promise<void> {
  if (schedule === undefined && webhook === undefined) throw new InputError('Give --schedule, --webhook or both.');
  const id = readWatchId(options.id);
  const change = {
    ...(schedule !== undefined && { schedule: readSchedule(schedule) }),
    ...(webhook !== undefined && { webhook: webhook.toLowerCase() === 'none' ? null : readWebhook(webhook) }),
  };
  return withLibrary(options, async ({ db }) => {
    await updateWatch(db, id, change);
    print(watchText(await summarizeWatch(db, await getWatch<WatchRequest>(db, id))));
  });
}

export function remove(options: OneWatch): Promise<void> {
  const id = readWatchId(options.id);
  return withLibrary(options, async ({ db }) => {
    await removeWatch(db, id);
    print(`Watch ${id} is removed. Its papers stay in the library.`);
  });
}
