import type { Database } from '../../../db/database.ts';
import { listingsOf } from '../../../db/runs/listings.ts';
import type { Run } from '../../../db/runs/runs.ts';
import { isMadeGood } from '../import/is-made-good.ts';
import { gatherSearches } from '../report/gather-searches.ts';
import { fellShort } from '../report/report.ts';
import { figure, sourceLabel, WORDING } from '../report/wording.ts';

/** A sentence for each way in which these runs gave less than all that their searches found. */
export async function shortfallsOf(db: Database, runs: Run[]): Promise<string[]> {
  // A roam takes only the best of each search, and claims no more.
  const searching = runs.filter(({ kind }) => kind !== 'roam');
  const listings = await listingsOf(
    db,
    searching.map(({ id }) => id),
  );
  const mayBeShort = listings.some(({ state, total, listed }) => state !== 'complete' || listed < (total ?? 0));
  const searches = mayBeShort
    ? (await gatherSearches(db, searching)).map(({ search }) => search).filter(fellShort)
    : [];
  const short = searches.map(({ runIds, source, taken, total, state }) => {
    const share = total !== null && taken < total ? `${figure(taken)} of ${figure(total)}` : figure(taken);
    return `${WORDING.en.runs(runIds)} took ${share} from ${sourceLabel(source, WORDING.en)} (${WORDING.en.shortfalls[state]}).`;
  });
  // A run may have listed everything and still lack details.
  const unfinished = runs.filter(
    (run) =>
      run.state !== 'done' &&
      !searches.some(({ runIds }) => runIds.includes(run.id)) &&
      !isMadeGood(run, runs, listings),
  );
  return [
    ...short,
    ...unfinished.map(({ id, state }) => `Run ${id} is ${state === 'running' ? 'still going' : 'partial'}.`),
  ];
}
