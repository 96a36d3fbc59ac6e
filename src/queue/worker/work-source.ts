import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Source } from '../../../scrapers/contract.ts';
import { type SourceSettings, settingsFor } from '../../access/settings.ts';
import type { Config } from '../../config/schema.ts';
import { findSource } from '../../crawl/plan/choose-sources.ts';
import { workSources } from '../../crawl/run-sources.ts';
import type { SourceWorker } from '../../crawl/source-worker.ts';
import { InputError } from '../../errors.ts';
import type { CrawlEvent } from '../../run/events.ts';
import { say } from '../../words/message.ts';
import type { SourceOrder } from '../job.ts';
import type { LeasedJob } from './leased-job.ts';
import type { Workbench } from './run-worker.ts';
import { SharedDetails } from './shared-details.ts';

const CATCH_UP_MS = 250;
/** Catching up reads each waiting task's paper, so with thousands of them it is done less often. */
const REST_PER_CATCH_UP = 10;

async function sourceOf({ source, recipe }: SourceOrder, config: Config): Promise<Source> {
  if (recipe === undefined) return findSource(source, config);
  const folder = await mkdtemp(join(tmpdir(), 'siku-recipe-'));
  try {
    await writeFile(join(folder, 'recipe.toml'), recipe.base64, 'base64');
    return Object.assign(await findSource(join(folder, 'recipe.toml')), { path: recipe.path });
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** This machine's way to the source, at no faster a pace than the coordinator's config allows. */
async function settingsOf(order: SourceOrder, config: Config): Promise<SourceSettings> {
  const settings = settingsFor(await sourceOf(order, config), config, order.request);
  if (settings.loopback !== order.loopback) {
    const [standIn, real] = [say('aStandIn'), say('theRealSite')];
    const [here, there] = settings.loopback ? [standIn, real] : [real, standIn];
    throw new InputError(say('workerLeadsElsewhere', { source: order.source, here, there }));
  }
  const { pace } = settings;
  const budget = Math.min(pace.budget ?? Infinity, order.pace.budget ?? Infinity);
  return { ...settings, pace: { ...pace, budget, intervalMs: Math.max(pace.intervalMs, order.pace.intervalMs) } };
}

/** Does all of one source's work in a run, in step with the workers that have its other sources. */
export async function workSource(bench: Workbench, job: LeasedJob, order: SourceOrder): Promise<void> {
  const settings = await settingsOf(order, bench.config);
  const details = new SharedDetails(job, order);
  const emit = (event: CrawlEvent): void => {
    if (event.type === 'progress') job.note({ progress: event.progress });
    else if (event.type === 'notice') job.tell(event);
  };
  const ending = new AbortController();
  const signal = AbortSignal.any([job.signal, ending.signal]);
  const keepInStep = async (own: SourceWorker): Promise<void> => {
    while (!signal.aborted) {
      const startMs = performance.now();
      job.note({ isListingFreely: own.isListingFreely });
      await job.publish();
      await details.catchUp();
      const restMs = Math.max(CATCH_UP_MS, REST_PER_CATCH_UP * (performance.now() - startMs));
      await sleep(restMs, undefined, { signal }).catch(() => {});
    }
  };
  let inStep = Promise.resolve();
  const rivalsOf = ([own]: SourceWorker[]): SharedDetails[] => {
    // Out of step, the source could wait for ever on another's claim, so the job is handed back.
    inStep = keepInStep(own as SourceWorker).catch(() => job.lose());
    return [details];
  };
  const context = bench.contextFor({ db: job.db, runId: job.runId, signal: job.signal, emit }, settings.loopback);
  try {
    await workSources(context, order.request, [settings], { details, rivalsOf });
  } finally {
    ending.abort();
    await inStep;
  }
}
