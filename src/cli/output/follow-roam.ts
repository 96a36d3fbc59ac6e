import { describeVia } from '../../roam/finds.ts';
import type { RoamReport } from '../../roam/roam-report.ts';
import { EXIT } from '../command.ts';
import { withProgress } from './follow-run.ts';
import { print, printJson, tell } from './terminal.ts';

const ENDS = {
  limit: 'It stopped at its limit.',
  budget: 'Its budget is spent; --budget gives it more.',
  threshold: 'No link that is left promises enough; a lower --threshold goes further afield.',
};

function verdictOf({ run, start, state, end, followed, finds, reasons }: RoamReport): string {
  const count = `${finds.length.toLocaleString('en')} found from ${start}, by following ${followed} ${followed === 1 ? 'link' : 'links'}.`;
  return [
    ...reasons.map((reason) => `! ${reason}`),
    `Run ${run}: ${count}${end ? ` ${ENDS[end]}` : ''}`,
    ...(state === 'running' ? ['It is still going.'] : []),
    ...(state === 'partial'
      ? [`PARTIAL: this is not all that was asked for. "siku resume ${run}" goes on from here.`]
      : []),
  ].join('\n');
}

/** Each find with how it was reached, and how the roam ended. */
export function roamSummary(report: RoamReport): string {
  const lines = report.finds.map(
    ({ id, url, title, relevance, depth, via }) =>
      `${url ?? id}  ${title}\n    relevance ${relevance.toFixed(2)}, depth ${depth}, by ${describeVia(via)}`,
  );
  return [...lines, ...(lines.length > 0 ? [''] : []), verdictOf(report)].join('\n');
}

/** Follows a roam, prints its finds, and sets the exit code. */
export async function followRoam(
  { json }: { json?: boolean },
  run: Parameters<typeof withProgress<RoamReport>>[0],
): Promise<void> {
  const report = await withProgress(run);
  if (json) {
    printJson(report);
    tell(verdictOf(report));
  } else print(roamSummary(report));
  if (report.state !== 'done') process.exitCode = EXIT.partial;
}
