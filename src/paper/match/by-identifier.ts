import { say } from '../../words/message.ts';
import { type Evidence, isSameText, yearsApart } from './evidence.ts';
import { otherItem } from './objection.ts';
import type { Profile } from './profile.ts';
import { agreementOf, DIFFERENT, type Difference, disputed, type Ruling, same } from './ruling.ts';

/** Whether records that a site gives one id cannot be one paper. It may be retitled for print, or change its authors, but not both. */
export function contradictsId(a: Profile, b: Profile, evidence: Evidence): boolean {
  const { title, authors, isGeneric, isEarlyVersion, isSameSpan } = evidence;
  if (evidence.titleSignsDiffer) return true;
  if (!evidence.isCrossLanguage && agreementOf(a.title.part, b.title.part) === 'differ') return true;
  if (title === 'equal') return isGeneric && authors === 'differ';
  if (authors === 'same' || authors === 'overlap')
    return title === 'unlike' && !isEarlyVersion && !isSameSpan && !isSameText(evidence);
  return authors === 'differ' || title === 'unlike' || title === 'altered';
}

function otherPlace(a: Profile, b: Profile, evidence: Evidence): Difference | undefined {
  const { title, authors, year, volume, issue, isGeneric, isEarlyVersion } = evidence;
  const isTwin = title === 'equal' && authors === 'same' && !isGeneric;
  const areTheses = a.type === 'thesis' && b.type === 'thesis';
  if (evidence.venue === 'differ' && (areTheses || !(isTwin || (evidence.isSameSpan && !evidence.isRecurring))))
    return 'anotherVenue';
  if (volume === 'differ' && !(title === 'equal' && year === 'same' && issue === 'same')) return 'anotherVolume';
  // One database dates a paper by the day it went online, and another by its volume.
  const mayBeOnlineYear = isTwin
    ? volume === 'same' || yearsApart(a, b) === 1
    : yearsApart(a, b) === 1 && (volume === 'same' || !isGeneric);
  if (year === 'differ' && !isEarlyVersion && !mayBeOnlineYear) return 'anotherYear';
  return otherItem(a, b, evidence);
}

function otherWork(a: Profile, b: Profile, evidence: Evidence): Difference | undefined {
  const { title, authors, abstract, isGeneric, isEarlyVersion } = evidence;
  if (agreementOf(a.pmid, b.pmid) === 'differ') return 'anotherPmid';
  if (authors === 'differ' && (isGeneric || title !== 'equal' || evidence.doi !== 'same')) return 'otherAuthors';
  if (abstract === 'differ' && (isGeneric || title !== 'equal')) return 'anotherAbstract';
  // Two translations of a title may have little in common.
  if (evidence.isCrossLanguage)
    return title === 'unlike' && evidence.volume !== 'same' && evidence.issue !== 'same' ? 'titlesDiffer' : undefined;
  if (a.title.notice !== b.title.notice) return 'noteOnTheOther';
  if (agreementOf(a.title.part, b.title.part) === 'differ') return 'differentParts';
  if (evidence.titleSignsDiffer) return 'titleSignsDiffer';
  if (title === 'equal' || title === 'extended' || title === 'reordered') return undefined;
  if (
    evidence.isTitleRendered &&
    authors === 'same' &&
    (evidence.isSameSpan || (title === 'reworded' && evidence.doi === 'same'))
  )
    return undefined;
  const isRetitled =
    title === 'reworded'
      ? isEarlyVersion ||
        (evidence.isSameSpan && evidence.doi === 'same') ||
        abstract === 'same' ||
        evidence.isOneSubject
      : isEarlyVersion &&
        (isSameText(evidence) || (title === 'altered' && authors === 'same' && !evidence.titleNumbersDiffer));
  return isRetitled ? undefined : 'titlesDiffer';
}

/** Rules on records that share a site's id, a PMID, a DOI, or a patent's or standard's number. */
export function byIdentifier(a: Profile, b: Profile, evidence: Evidence): Ruling | undefined {
  const { title, authors, doi } = evidence;
  const isDocument = a.type === b.type && (a.type === 'patent' || a.type === 'standard');
  if (isDocument && title === 'equal' && agreementOf(a.number, b.number) === 'same') return same('same number');
  // Two records are kept under one id only where it seemed to be reused.
  const isReusedId = agreementOf(a.ownId, b.ownId) === 'same';
  const isNamed = !isReusedId && a.ids.some((id) => b.ids.includes(id));
  if (isNamed || agreementOf(a.pmid, b.pmid) === 'same')
    return contradictsId(a, b, evidence) ? DIFFERENT : same(isNamed ? 'same id' : 'same PMID');
  if (doi !== 'same' && !isReusedId) return undefined;

  // A whole journal, a supplement's abstracts, or a letter and its reply may bear one DOI.
  const place = otherPlace(a, b, evidence);
  const difference = otherWork(a, b, evidence) ?? place;
  if (!difference) return same(doi === 'same' ? 'same DOI' : 'same id');
  const isPlainlyOther =
    title === 'unlike' ? place || authors === 'differ' : title === 'altered' && authors === 'differ';
  if (isPlainlyOther) return DIFFERENT;
  return disputed(say(doi === 'same' ? 'sameDoiBut' : 'sameIdBut', { difference: { code: difference } }));
}
