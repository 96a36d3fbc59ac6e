import { isWhole } from './is-whole.ts';
import type { Seen } from './kept-observation.ts';
import type { Paper } from './record.ts';

/** These sites give a paper's printed pages on its detail page alone. */
const hidesPages = ({ source }: Seen): boolean => source === 'cnki' || source === 'chaoxing';

/** Whether fetching a detail page would add to a paper. */
export function needsDetail(paper: Paper, observations: Seen[]): boolean {
  const wasOnlineFirst = observations.some(({ record, printedSince }) => printedSince || record.onlineFirst);
  const printed = observations.filter(({ record }) => !record.onlineFirst);
  const isDetail = ({ depth }: Seen): boolean => depth === 'detail';
  const lacksPrintedDetails =
    printed.some(({ depth }) => depth === 'list') && !printed.some(isDetail) && !paper.issue && !paper.volume;
  if (wasOnlineFirst && lacksPrintedDetails) return true;
  const isPaged = (paper.type === 'journal' || paper.type === 'conference') && !paper.onlineFirst;
  const hiding = observations.filter(hidesPages);
  if (isPaged && !paper.pages && hiding.length > 0 && !hiding.some(isDetail)) return true;
  return !isWhole(paper) && !observations.some(isDetail);
}
