import type { Database } from '../../../db/database.ts';
import type { PaperScope } from '../../../db/papers/read.ts';
import { doubtfulPairs } from '../../../db/papers/review.ts';
import { pickRuns } from '../../../db/runs/runs.ts';
import { InputError } from '../../errors.ts';
import { screenedProject } from '../../screening/decisions.ts';
import { VERSION } from '../../version.ts';
import { countRecords } from './count-records.ts';
import { countScreening } from './count-screening.ts';
import { gatherSearches } from './gather-searches.ts';
import type { Report } from './report.ts';

async function reportOf(db: Database, scope: PaperScope): Promise<Report> {
  const picked = (await pickRuns(db, scope)).reverse();
  const leftOut = picked.filter(({ kind }) => kind === 'roam' || kind === 'site');
  const runs = picked.filter((run) => !leftOut.includes(run));
  if (runs.length === 0) {
    throw new InputError(
      leftOut.length > 0
        ? 'There is no search to report: runs of "siku roam" and "siku site" are no part of a review\'s counts.'
        : 'There is no search to report yet; "siku crawl" or "siku import" makes one.',
    );
  }
  const gathered = await gatherSearches(db, runs);
  if (gathered.length === 0)
    throw new InputError("There is no search to report: free-form records are no part of a review's counts.");
  const searches = gathered.map(({ search }) => search);
  const searched = searches.filter(({ state }) => state !== 'skipped');
  const counts = countRecords(gathered);
  const papers = new Set(gathered.flatMap(({ records }) => records.map(({ paperId }) => paperId)));
  const screening = await countScreening(db, await screenedProject(db, scope), [...papers]);
  return {
    software: `Siku ${VERSION}`,
    project: scope.project ?? null,
    runIds: runs.map(({ id }) => id),
    wholeLibrary: !scope.runIds && scope.project === undefined,
    leftOutRunIds: leftOut.map(({ id }) => id),
    complete: searched.length > 0 && searched.every(({ state }) => state === 'complete'),
    searches,
    ...counts,
    askedTooWidely: searches.reduce((total, { filtered }) => total + filtered, 0),
    doubtfulPairs: (await doubtfulPairs(db, { among: papers, limit: 0 })).total,
    ...(screening && { screening }),
  };
}

/**
 * What a systematic review must state of the searches in these runs, or in this project, or in the whole library.
 * @example (await buildReport(db, { project: 'mindfulness' })).flow // { identified: 412, duplicates: 97, … }
 */
export function buildReport(library: Database, scope: PaperScope = {}): Promise<Report> {
  return library.atOneMoment((db) => reportOf(db, scope));
}
