import type { Listing } from '../../../db/runs/listings.ts';
import type { Run } from '../../../db/runs/runs.ts';

/** Whether an import that stopped has had each of its files read to the end, by itself or by a later one of `runs`. */
export function isMadeGood(run: Run, runs: Run[], listings: Listing[]): boolean {
  if (run.kind !== 'import' || run.state !== 'partial') return false;
  const later = new Set(runs.filter(({ id, kind }) => kind === 'import' && id > run.id).map(({ id }) => id));
  const readLater = listings.filter(({ runId, state }) => later.has(runId) && state === 'complete');
  const hashOf = ({ cursor }: Listing): string => JSON.parse(cursor ?? '{}').sha256;
  const [hashes, names] = [new Set(readLater.map(hashOf)), new Set(readLater.map(({ file }) => file))];
  const own = listings.filter(({ runId }) => runId === run.id);
  const begun = new Set(own.map(({ file }) => file));
  // A file that it never reached is known only by its name.
  const { files } = run.options as { files?: string[] };
  return (
    files?.every((name) => begun.has(name) || names.has(name)) === true &&
    own.every((listing) => listing.state === 'complete' || hashes.has(hashOf(listing)))
  );
}
