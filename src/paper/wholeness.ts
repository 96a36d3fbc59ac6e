import type { Seen } from './kept-observation.ts';
import type { HabitsOf, Paper, PaperRecord } from './record.ts';

/** Whether a text ends as a site's snippet does. */
export function isCut(text: string): boolean {
  return /(?:\.{3}|…|⋯|。{3})\s?(?:更多|展开|more)?$/i.test(text.trimEnd().slice(-12));
}

/** Whether a record, or a paper, holds all that a detail page would add. */
export function isWhole(record: {
  authors?: string[];
  authorsCut?: boolean;
  keywords?: string[];
  affiliations?: string[];
  abstract?: string | null;
}): boolean {
  const { authors, authorsCut, keywords, affiliations, abstract } = record;
  return Boolean(
    authors?.length && !authorsCut && keywords?.length && affiliations?.length && abstract && !isCut(abstract),
  );
}

const OPENING_MARK = /^[<＜]正[>＞] ?/;

/** Where a paper has no abstract, CNKI shows the body's first lines after `<正>`, and other sites copy that. */
export const isOpening = (text: string): boolean => OPENING_MARK.test(text);

/** The text of a site's abstract field, under the name of what it is. */
export function abstractOrOpening(text: string): Pick<PaperRecord, 'abstract' | 'opening'> {
  return isOpening(text) ? { opening: text.replace(OPENING_MARK, '') } : { abstract: text };
}

/** Whether fetching a detail page would add to a paper. */
export function needsDetail(paper: Paper, observations: Seen[], habitsOf: HabitsOf): boolean {
  const wasOnlineFirst = observations.some(({ record, printedSince }) => printedSince || record.onlineFirst);
  const printed = observations.filter(({ record }) => !record.onlineFirst);
  const isDetail = ({ depth }: Seen): boolean => depth === 'detail';
  const lacksPrintedDetails =
    printed.some(({ depth }) => depth === 'list') && !printed.some(isDetail) && !paper.issue && !paper.volume;
  if (wasOnlineFirst && lacksPrintedDetails) return true;
  const isPaged = (paper.type === 'journal' || paper.type === 'conference') && !paper.onlineFirst;
  const hiding = observations.filter(({ source }) => habitsOf(source).pages === 'detail');
  if (isPaged && !paper.pages && hiding.length > 0 && !hiding.some(isDetail)) return true;
  const isExported = observations.some(({ depth }) => depth === 'export');
  return (isExported || !isWhole(paper)) && !observations.some(isDetail);
}
