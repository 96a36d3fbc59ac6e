import type { Database } from '../../db/database.ts';
import { requirePaper } from '../../db/papers/review.ts';
import { countObservations } from '../../db/papers/store.ts';
import { claimRun, createRun, getRun } from '../../db/runs/runs.ts';
import { DEFAULT_SOURCES } from '../../scrapers/facts.ts';
import { readStartUrl } from '../access/addresses.ts';
import type { PaperText } from '../analysis/tfidf.ts';
import type { ResumeChanges } from '../crawl/crawl.ts';
import { withRecipePaths } from '../crawl/plan/choose-sources.ts';
import { prepare } from '../crawl/plan/prepare.ts';
import { isAsAsked, runReport } from '../crawl/run-report.ts';
import { InputError } from '../errors.ts';
import type { RunOptions } from '../run/context.ts';
import { withRun } from '../run/life-cycle.ts';
import { checkBrowser, walkSite } from '../site/crawl-site.ts';
import { pageTasks, taskFor } from '../site/frontier.ts';
import { checkRequest } from '../site/request.ts';
import { Interest } from './interest.ts';
import { topicLead } from './leads.ts';
import { PaperRoam } from './paper-roam.ts';
import { type Roam, type RoamRequest, settleRequest } from './request.ts';
import { type RoamReport, roamReport } from './roam-report.ts';
import { Searcher } from './searcher.ts';
import { searchesForLead } from './searches-for-lead.ts';
import { steerSite } from './steer-site.ts';

/** A roam that has passed every check, and needs only its run. */
type Work = (runId: number) => Promise<RoamReport>;

async function interestOf(db: Database, { topic, papers }: Roam): Promise<Interest | undefined> {
  const starts: PaperText[] = topic ? [{ keywords: topic.split(/\s+/) }] : [];
  for (const id of papers) starts.push(await requirePaper(db, id));
  const interest = starts.length > 0 ? new Interest(starts) : undefined;
  if (interest?.isEmpty) throw new InputError('The start holds no word that a subject could be told by.');
  return interest;
}

async function preparePages(db: Database, roam: Roam & { url: string }, options: RunOptions): Promise<Work> {
  const { url, scope, limit, intervalSeconds, budget } = roam;
  // More tabs would visit a page before the links of a better one are known.
  const site = checkRequest({ url, scope, limit, intervalSeconds, maxVisits: budget, sitemaps: false, concurrency: 1 });
  checkBrowser(options);
  const interest = await interestOf(db, roam);
  return async (runId) => {
    await pageTasks(runId).add(db, [taskFor({ url, depth: 0 })]);
    const { reasons } = await walkSite(db, runId, site, {
      ...options,
      ...(await steerSite(db, runId, roam, interest)),
    });
    return { ...(await roamReport(db, runId)), reasons };
  };
}

async function preparePapers(db: Database, roam: Roam, options: RunOptions): Promise<Work> {
  const settings = await prepare({ ...roam, searches: [], sources: roam.sources ?? [...DEFAULT_SOURCES] }, options);
  const sources = settings.map(({ source }) => source);
  const unfit = sources.find(({ yields }) => yields === 'records');
  if (unfit) throw new InputError(`A roam goes through papers, and ${unfit.label} gives free-form records.`);
  const notes = roam.topic ? searchesForLead(topicLead(roam.topic), sources).flatMap((search) => search.notes) : [];
  const interest = (await interestOf(db, roam)) as Interest;
  const loopbackOnly = settings.every(({ loopback, source }) => loopback || source.kind === 'api');
  return async (runId) => {
    await withRun(db, runId, { ...options, headed: roam.headed, loopbackOnly }, async (context) => {
      context.emit({ type: 'started', run: runId, sources: sources.map(({ name }) => name) });
      for (const message of notes) context.emit({ type: 'notice', message });
      const searcher = await Searcher.open(context, settings, roam.sources !== undefined);
      await new PaperRoam(context, roam, interest, searcher).run().finally(() => searcher.close());
      const ends = Object.values((await runReport(db, runId)).sources);
      return !context.signal.aborted && ends.every(({ state }) => isAsAsked(state));
    });
    return roamReport(db, runId);
  };
}

function prepareRoam(db: Database, { url, ...roam }: Roam, options: RunOptions): Promise<Work> {
  return url === undefined ? preparePapers(db, roam, options) : preparePages(db, { ...roam, url }, options);
}

/**
 * Goes best-first from a topic, some papers or a page, and stores what is relevant. A source that fails makes the
 * report partial; it does not throw.
 * @example const { finds } = await roam(db, { topic: '数字人文', limit: 100 });
 */
export async function roam(db: Database, request: RoamRequest, options: RunOptions = {}): Promise<RoamReport> {
  const { sources } = withRecipePaths({ searches: [], sources: request.sources }, options.config ?? {});
  const settled = settleRequest({ ...request, sources, url: request.url && readStartUrl(request.url) });
  const work = await prepareRoam(db, settled, options);
  const stored = { ...settled, observationsBefore: await countObservations(db) };
  return work(await createRun(db, { kind: 'roam', project: request.project, options: stored }));
}

/** Goes on with a roam that was stopped. One that is finished only gives its report. */
export async function resumeRoam(
  db: Database,
  runId: number,
  options: RunOptions & { changes?: ResumeChanges } = {},
): Promise<RoamReport> {
  const { kind, state, options: begun } = await getRun<Roam>(db, runId);
  if (kind !== 'roam') throw new InputError(`Run ${runId} is of kind "${kind}", not a roam.`);
  if (state === 'done') return roamReport(db, runId);
  const { baseUrls, intervalSeconds = begun.intervalSeconds, headed = begun.headed } = options.changes ?? {};
  const changed = { ...begun, intervalSeconds, headed, baseUrls: { ...begun.baseUrls, ...baseUrls } };
  const work = await prepareRoam(db, changed, options);
  await claimRun(db, runId);
  return work(runId);
}
