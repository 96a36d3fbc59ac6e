import type { Database } from '../../../db/database.ts';
import { type PaperState, papersOfObservations } from '../../../db/papers/store.ts';
import { TaskList } from '../../../db/runs/tasks.ts';
import type { Hit } from '../../../scrapers/contract.ts';
import type { Bookmark } from '../listing/parts.ts';
import type { Place } from '../plan/search-plan.ts';

/** Where a row was listed, which is where a fresh link for it can be had. */
export interface ListedAt extends Place {
  listingId: number;
  /** Of the page before it. */
  bookmark: Bookmark;
}

/** What a row was stored as: a source's observation of a paper, or the page that keeps a free-form item. */
export type Target = { observationId: number } | { pageId: number };

/** One source's way to a detail page. `key` is its target's. */
export type DetailTask = Target & { key: string; source: string; hit: Hit; origin: ListedAt };

export interface Standing {
  /** Names the paper or item. Tasks that share it need one detail page between them. */
  subject: string;
  needsDetail: boolean;
}

export const detailTasks = (runId: number): TaskList<DetailTask> => new TaskList(runId, 'detail');
/** Thin rows that need no detail as long as they stay merged with a whole record. */
export const coveredRows = (runId: number): TaskList<DetailTask> => new TaskList(runId, 'covered');

export const observationIdsOf = (targets: Target[]): number[] =>
  targets.flatMap((target) => ('observationId' in target ? target.observationId : []));

export const paperStanding = ({ paperId, needsDetail }: PaperState): Standing => ({
  subject: `paper ${paperId}`,
  needsDetail,
});
export const itemStanding = (pageId: number, needsDetail: boolean): Standing => ({
  subject: `item ${pageId}`,
  needsDetail,
});

/** Gives a function that says how each of these targets stands now. Only its own detail page makes an item whole. */
export async function standingsOf(db: Database, targets: Target[]): Promise<(target: Target) => Standing> {
  const papers = await papersOfObservations(db, observationIdsOf(targets));
  return (target) =>
    'pageId' in target
      ? itemStanding(target.pageId, true)
      : paperStanding(papers.get(target.observationId) ?? { paperId: target.observationId, needsDetail: false });
}
