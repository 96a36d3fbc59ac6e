import { say } from '../../words/message.ts';
import { type Evidence, isSameText, yearsApart } from './evidence.ts';
import { relateIssues } from './numbering.ts';
import type { Profile } from './profile.ts';
import { agreementOf, DIFFERENT, type Difference, disputed, type Ruling } from './ruling.ts';

/** Databases disagree on what is a journal, a meeting or a newspaper, but not on these. */
const DISTINCT_TYPES = new Set(['thesis', 'patent', 'standard', 'preprint']);

/** Whether different pages may still be one paper's. */
function isPagingLoose(evidence: Evidence): boolean {
  const { title, authors, isGeneric, pageShift, source } = evidence;
  const isTwin = title === 'equal' && authors === 'same' && !isGeneric;
  if (!evidence.isChinese && !evidence.isCrossLanguage) return isTwin && evidence.mayBeMispaged;
  // A column may stand twice in an issue, under one blurb.
  if (isGeneric && pageShift === 'near' && source === 'differ') return true;
  if (isGeneric) return !evidence.isRecurring && pageShift !== 'none' && evidence.abstract === 'same';
  if (isTwin && evidence.abstract === 'same') return true;
  if (pageShift === 'none' || (source === 'same' && !isTwin)) return false;
  const isBacked = source === 'differ' || isSameText(evidence) || evidence.doi === 'same';
  return pageShift === 'near' || (isBacked && (evidence.issue === 'same' || evidence.isChinese));
}

/** Chinese sites each register a DOI of their own for one paper. Two of one registrant pass only where all else agrees. */
function isOtherDoi(a: Profile, b: Profile, evidence: Evidence): boolean {
  if (evidence.doi !== 'differ') return false;
  if (!evidence.isChinese && !evidence.isCrossLanguage) return true;
  const registrant = (doi: string): string => doi.slice(0, doi.indexOf('/'));
  const isOneRegistrant = a.dois.some((x) => b.dois.some((y) => registrant(x) === registrant(y)));
  if (evidence.isEarlyVersion) return false;
  if (evidence.source === 'same' || evidence.isRecurring) return true;
  const isCopy = evidence.source === 'differ' && evidence.isSameSpan && evidence.abstract === 'same';
  return isOneRegistrant && !isCopy;
}

/** What tells two items of one volume apart. No shared page or DOI outweighs it. */
export function otherItem(a: Profile, b: Profile, evidence: Evidence): Difference | undefined {
  const { title, authors, venue, issue, isGeneric, isEarlyVersion } = evidence;
  if (issue === 'differ' && !isEarlyVersion) {
    // Where a journal has several editions, one site may drop the edition and number their issues together.
    const isRenumbered =
      title === 'equal' &&
      authors === 'same' &&
      !isGeneric &&
      evidence.isChinese &&
      venue === 'akin' &&
      evidence.source !== 'same' &&
      (isSameText(evidence) || evidence.sharedAuthors > 2);
    if (!isRenumbered) return 'anotherIssue';
  }
  // The row's detail page is then fetched, and settles it.
  if (
    issue === 'unknown' &&
    !isEarlyVersion &&
    relateIssues(a.issue ?? a.filedIssue, b.issue ?? b.filedIssue, false) === 'differ'
  )
    return 'seemsAnotherIssue';
  const areBothNamed = /\D/.test(a.period ?? '') && /\D/.test(b.period ?? '');
  if (
    issue === 'unknown' &&
    !isEarlyVersion &&
    (areBothNamed || (isGeneric && a.type !== 'thesis')) &&
    agreementOf(a.period, b.period) === 'differ'
  )
    return 'anotherMonth';
  if (evidence.pages === 'differ' && !isPagingLoose(evidence)) return 'otherPages';
  if (isOtherDoi(a, b, evidence)) return 'anotherDoi';
  const mayBeNamesake = evidence.sharedAuthors < 2 && evidence.abstract !== 'same' && !evidence.isSameSpan;
  return evidence.institution === 'differ' && mayBeNamesake ? 'anotherInstitution' : undefined;
}

/** A thesis and its article, an erratum and its paper, two parts of a series, two years of a report. */
function byKind(a: Profile, b: Profile, evidence: Evidence): Ruling | undefined {
  if (agreementOf(a.pmid, b.pmid) === 'differ' || agreementOf(a.number, b.number) === 'differ') return DIFFERENT;
  if (agreementOf(a.type, b.type) === 'differ' && [a, b].some(({ type = '' }) => DISTINCT_TYPES.has(type))) {
    const isPreprint =
      [a, b].some(({ type }) => type === 'preprint') && evidence.title === 'equal' && evidence.authors === 'same';
    return isPreprint ? disputed(say('preprintAndPublished')) : DIFFERENT;
  }
  if (evidence.isCrossLanguage) return undefined;
  if (evidence.titleSignsDiffer) return evidence.isSameSpot ? disputed(say('samePageOtherSign')) : DIFFERENT;
  if (agreementOf(a.title.part, b.title.part) === 'differ') return DIFFERENT;
  if (a.title.notice !== b.title.notice) return evidence.isSameSpan ? undefined : DIFFERENT;
  if (a.title.part !== b.title.part && a.title.text !== b.title.text && (evidence.isChinese || !evidence.isSameSpot)) {
    const isSameIssue = evidence.title !== 'unlike' && evidence.issue === 'same' && evidence.authors === 'same';
    return isSameIssue ? disputed(say('onlyOneNamesPart')) : DIFFERENT;
  }
  const mayBeSlip = evidence.isEarlyVersion ? evidence.abstract === 'same' : evidence.isSameSpan && !evidence.isChinese;
  return evidence.titleNumbersDiffer && !mayBeSlip ? DIFFERENT : undefined;
}

/** Whether they were published in different places. A paper is one publication, so a reprint is another. */
function byPlace(a: Profile, b: Profile, evidence: Evidence): Ruling | undefined {
  const { title, authors, venue, year, volume, issue, pages, isChinese, isEarlyVersion, isGeneric, source } = evidence;
  const isTwin = title === 'equal' && authors === 'same' && !isGeneric;
  const dispute = (code: Difference): Ruling =>
    isTwin ? disputed(say('sameTitleAndAuthorsBut', { difference: { code } })) : DIFFERENT;
  const gap = yearsApart(a, b);
  const item = otherItem(a, b, evidence);
  const byItem = item ? dispute(item) : undefined;
  // Journals are renamed, and years mistyped; a volume and page do not agree by chance.
  if (
    evidence.isSameSpot &&
    gap <= 1 &&
    (venue !== 'differ' || (!isGeneric && authors !== 'unknown') || (evidence.isSameSpan && !evidence.isRecurring))
  )
    return byItem;
  // A thesis is filed by the year of its defence or its degree.
  if (a.type === 'thesis' && b.type === 'thesis' && authors === 'same' && gap <= 1)
    return venue === 'differ' ? dispute('anotherUniversity') : evidence.pages === 'differ' ? undefined : byItem;
  // A newspaper's day is its issue, and one invention is often filed twice.
  const isKnownByDay = [a, b].every(
    ({ type, date }) => (type === 'newspaper' || type === 'patent') && date?.length === 10,
  );
  if (isKnownByDay && a.date !== b.date) return dispute('anotherDay');
  const isSameIssue = year === 'same' && issue === 'same';
  if (venue === 'differ') {
    // A journal may go by a former or a translated name, and two seldom reach one volume and issue in one year.
    const isRenamed =
      isTwin && isSameIssue && volume === 'same' && (isChinese || (pages !== 'differ' && evidence.doi !== 'differ'));
    if (isRenamed && source !== 'same') return byItem;
    return gap === 0 && issue !== 'differ' && volume !== 'differ' && source !== 'same'
      ? dispute('anotherVenue')
      : DIFFERENT;
  }
  if (volume === 'differ' && !(isSameIssue && (isChinese || pages === 'same')))
    return gap === 0 ? dispute('anotherVolume') : DIFFERENT;
  if (year === 'differ' && !isEarlyVersion && !(gap === 1 && volume === 'same' && issue !== 'differ')) {
    if (gap > 1 || issue === 'differ') return DIFFERENT;
    // A result row may be dated by the day on which the paper went online.
    const [early, late] = (a.year ?? 0) < (b.year ?? 0) ? [a, b] : [b, a];
    const isOnlineDate =
      !early.issue && !early.volume && ((early.isCrawled && (late.issue || late.volume)) || isSameText(evidence));
    if (!isOnlineDate || !isTwin) return dispute('anotherYear');
  }
  return byItem;
}

/** One site's two pages are two papers, unless one is the other's online-first version or an exact copy. */
function bySiteIds(a: Profile, b: Profile, evidence: Evidence): Ruling | undefined {
  const isTwoPages =
    evidence.source === 'same' && a.isCrawled && b.isCrawled && agreementOf(a.ownId, b.ownId) === 'differ';
  if (!isTwoPages || evidence.isEarlyVersion || evidence.isSameSpot) return undefined;
  if (evidence.title !== 'equal' || evidence.isGeneric) return DIFFERENT;
  if (evidence.abstract === 'same' || (evidence.issue === 'same' && evidence.authors === 'same')) return undefined;
  if (evidence.authors === 'differ') return DIFFERENT;
  return disputed(say('listedAsTwo', { source: `${a.source}` }));
}

/** What speaks against two records being one paper, however alike they read. */
export function objection(a: Profile, b: Profile, evidence: Evidence): Ruling | undefined {
  return byKind(a, b, evidence) ?? byPlace(a, b, evidence) ?? bySiteIds(a, b, evidence);
}
