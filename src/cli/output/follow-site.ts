import type { Outcome } from '../../../db/schema/pages.ts';
import type { SiteReport } from '../../site/site-report.ts';
import { EXIT } from '../command.ts';
import { withProgress } from './follow-run.ts';
import { print, printJson, table, tell } from './terminal.ts';

const REASONS_SHOWN = 5;
const OUTCOMES: Record<Exclude<Outcome, 'stored'>, string> = {
  endless: 'stored, but never finished loading',
  duplicate: 'copies of other pages, dropped',
  redirect: 'redirects',
  irrelevant: 'not relevant',
  empty: 'without text',
  broken: 'broken links',
  away: 'redirects out of scope',
  file: 'not HTML',
  robots: 'disallowed by robots.txt',
  private: 'at a private address',
  'too-deep': 'past the depth limit',
  trap: 'in a calendar or parameter trap',
};

function verdict({ run, state, complete, pages, waiting, failed }: SiteReport): string {
  if (state === 'running') return 'It is still going.';
  if (complete) return 'That is every page in scope.';
  if (state === 'done') return 'That is not the whole site: a limit, a trap or an unfinished page cut it short.';
  if (pages + waiting + failed === 0) return 'The start page gave nothing to store.';
  return `The crawl is partial; go on with "siku resume ${run}".`;
}

export function siteSummary(report: SiteReport): string {
  const { url, pages, waiting, failed, others, reasons } = report;
  const rows = [
    ...Object.entries(OUTCOMES).map(([outcome, label]) => {
      const { count = 0, example = '' } = others[outcome as Outcome] ?? {};
      return [count, label, example];
    }),
    [failed, 'failed, or not read whole', ''],
    [waiting, 'not visited', ''],
  ].filter(([count]) => count !== 0);
  return [
    `${pages.toLocaleString('en')} ${pages === 1 ? 'page' : 'pages'} stored from ${url}`,
    ...(rows.length > 0 ? [table(rows.map((row) => ['', ...row]))] : []),
    ...reasons.slice(0, REASONS_SHOWN).map((reason) => `! ${reason}`),
    verdict(report),
  ].join('\n');
}

/** Follows a site crawl, prints how it ended, and sets the exit code. */
export async function followSite(
  { json }: { json?: boolean },
  run: Parameters<typeof withProgress<SiteReport>>[0],
): Promise<void> {
  const report = await withProgress(run);
  if (json) printJson(report);
  (json ? tell : print)(siteSummary(report));
  if (report.state !== 'done') process.exitCode = EXIT.partial;
}
