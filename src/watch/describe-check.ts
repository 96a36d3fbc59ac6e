import type { Check } from '../../db/watches/checks.ts';

const withoutStop = (text: string): string => text.replace(/\.$/, '');

/** A check in one line. Only one that completed can say "nothing new". */
export function headlineOf({ state, papers, sources }: Check): string {
  const found = `${papers.toLocaleString('en')} new ${papers === 1 ? 'paper' : 'papers'}`;
  const soFar = papers > 0 ? `; ${found} so far` : '';
  const unfinished = Object.entries(sources).filter(([, source]) => source.state !== 'complete');
  const states = unfinished.map(([name, source]) => `${name}: ${source.state}`).join(', ');
  if (state === 'running') return 'checking now';
  if (state === 'failed') return `the check FAILED${soFar}`;
  if (state === 'partial') return `the check is INCOMPLETE (${states})${soFar}`;
  return `${papers > 0 ? found : 'nothing new'}${states && ` (${states})`}`;
}

/** Why a check, or a source of it, did not complete. */
export function troublesOf({ error, sources }: Check): string[] {
  const reasons = Object.entries(sources).flatMap(([name, { reason }]) => (reason ? `${name}: ${reason}` : []));
  return [...(error ? [error] : []), ...reasons].map((text) => `${withoutStop(text)}.`);
}
