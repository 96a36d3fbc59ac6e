import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Config } from '../../../config/schema.ts';
import type { CrawlRequest } from '../../../crawl/plan/request.ts';
import { checkMachine } from '../../../doctor/check-machine.ts';
import { examineSource } from '../../../doctor/examine-source.ts';
import type { Proposal } from '../../../doctor/propose-selectors.ts';
import type { Step } from '../../../doctor/source-walk.ts';
import { InputError } from '../../../errors.ts';
import { groupBy } from '../../../paper/group-by.ts';
import { playerFor } from '../../../recording/with-recording.ts';
import { say } from '../../../words/message.ts';
import { type CommonArguments, EXIT } from '../../command.ts';
import { bySource, type ControlArguments, controlsOf } from '../../options/crawl.ts';
import { withLibrary } from '../../options/library.ts';
import { withProgress } from '../../output/follow-run.ts';
import { print, printJson, table, tell, worded } from '../../output/terminal.ts';
import { type CrawlArguments, crawlRequest } from '../crawl/request.ts';

const DEFAULT_WAIT_SECONDS = 600;
/** With no keyboard to wait on, the outlines stay long enough to be seen. */
const GLANCE_MS = 5_000;

type DoctorArguments = Omit<CrawlArguments, 'source'> & ControlArguments & CommonArguments & { source?: string };

function proposalLines(proposals: Proposal[]): string[] {
  const tables = [...groupBy(proposals, (one) => one.table)].flatMap(([name, own]) => [
    `  [${name}]`,
    ...own.map(({ line, found }) => `  ${line}  # ${worded(say('proposalEvidence', { count: found }))}`),
  ]);
  return tables.length > 0 ? ['', worded(say('proposalHeading')), ...tables] : [];
}

function stepText({ stage, state, summary, selectors, proposals = [] }: Step, overrides: object): string {
  const rows = selectors.map(({ name, count, sample, selector }) => [
    `  ${name}${name in overrides ? ' (config)' : ''}`,
    count,
    count > 0 ? sample : `nothing matches ${selector}`,
  ]);
  const heading = `${stage}: ${state === 'ok' ? '' : `${state.toUpperCase()}, `}${summary}`;
  return [heading, table(rows), ...proposalLines(proposals)].join('\n').trimEnd();
}

async function waitForUser({ browser }: Config, signal: AbortSignal): Promise<void> {
  const { stdin } = process;
  tell('The matches are outlined in the window. Press Continue there, or Enter here.');
  const ended = stdin.readableEnded ? Promise.resolve() : once(stdin, 'end', { signal });
  await Promise.race([
    once(stdin.resume(), 'data', { signal }),
    ended.then(() => sleep(GLANCE_MS, undefined, { signal })),
    sleep(1000 * (browser?.wait ?? DEFAULT_WAIT_SECONDS), undefined, { signal }),
  ]).finally(() => stdin.pause());
}

async function requestOf(options: DoctorArguments, name: string, config: Config): Promise<CrawlRequest> {
  const { keywords, replay, interval, baseUrl } = options;
  if (!keywords?.length && replay === undefined)
    return { searches: [], sources: [name], intervalSeconds: interval, baseUrls: bySource('base-url', baseUrl) };
  const request = await crawlRequest({ ...options, source: [name] }, config);
  const verbatim = Object.entries(request.verbatim ?? {}).filter(([source]) => source === name);
  return { ...request, verbatim: Object.fromEntries(verbatim) };
}

function doctorSource(options: DoctorArguments, name: string): Promise<void> {
  return withLibrary(options, async ({ db, config }) => {
    const request = await requestOf(options, name, config);
    const show = options.json ? tell : print;
    const examination = await withProgress(async (followed) => {
      const given = { config, controls: controlsOf(options), ...followed };
      return examineSource(db, request, {
        ...given,
        recording: options.replay === undefined ? undefined : await playerFor(options.replay, given, 'crawl'),
        onStep: (step, source) => show(`${stepText(step, config.sources?.[source]?.selectors ?? {})}\n`),
        waitForUser: (over) => waitForUser(config, over),
      }).catch((error: unknown) => {
        if (!followed.signal.aborted) throw error;
      });
    });
    if (!examination?.ok) process.exitCode = examination ? EXIT.failed : EXIT.partial;
    if (!examination) return;
    if (options.json) printJson(examination);
    const mend = `A selector can be replaced under [sources.${examination.source}.selectors] in the config.`;
    show(examination.ok ? 'No stage failed. A selector that matches nothing may be for another kind of page.' : mend);
  });
}

export async function runDoctor(options: DoctorArguments): Promise<void> {
  if (options.source !== undefined) return doctorSource(options, options.source);
  if (options.replay !== undefined)
    throw new InputError('Name the source to examine, as in: siku doctor cnki --replay FOLDER');
  const checks = await checkMachine(options);
  const ok = checks.every(({ state }) => state !== 'failed');
  if (options.json) printJson({ ok, checks });
  else print(table(checks.map(({ name, state, detail }) => [name, state === 'failed' ? 'FAILED' : state, detail])));
  if (!ok) process.exitCode = EXIT.failed;
}
