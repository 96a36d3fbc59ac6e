import { say } from '../../words/message.ts';
import { type Evidence, isSameText, isSameVenue } from './evidence.ts';
import type { Profile } from './profile.ts';
import { DIFFERENT, disputed, type Ruling, same, UNRELATED, unproven } from './ruling.ts';

function byGenericTitle(a: Profile, b: Profile, evidence: Evidence, isSameIssue: boolean): Ruling {
  const { authors, pages, abstract, isSameSpot } = evidence;
  if (abstract === 'differ') return DIFFERENT;
  if (isSameSpot && (authors === 'same' || isSameVenue(evidence))) return same('same title and pages');
  const isSameTeam =
    !evidence.isChinese && !evidence.isRecurring && evidence.sharedAuthors > 1 && evidence.volume === 'same';
  const isOneOff = a.type === b.type && (a.type === 'thesis' || a.type === 'book');
  if (authors === 'same' && (isSameIssue || isSameText(evidence) || isOneOff || isSameTeam))
    return same('same title, authors and issue');
  if (isSameIssue && (abstract === 'same' || (pages !== 'differ' && evidence.titleWords > 8)))
    return same('same title and issue');
  return authors === 'same' || isSameIssue ? unproven(say('commonTitle')) : UNRELATED;
}

function byEqualTitle(a: Profile, b: Profile, evidence: Evidence): Ruling {
  const { authors, venue, year, issue, abstract, isGeneric, isSameSpot } = evidence;
  if (authors === 'differ') return isSameSpot && !isGeneric ? disputed(say('sameSpotOtherAuthors')) : DIFFERENT;
  const isSameIssue =
    isSameVenue(evidence) && year !== 'differ' && (issue === 'same' || (a.date?.length === 10 && a.date === b.date));
  if (evidence.isCrossLanguage) {
    const isBacked =
      isSameSpot || (year === 'same' && issue === 'same' && (evidence.volume === 'same' || isSameVenue(evidence)));
    return isBacked ? same('same English title and issue') : unproven(say('mayBeTranslation'));
  }
  if (isGeneric) return byGenericTitle(a, b, evidence, isSameIssue);
  if (isSameSpot) return same('same title and pages');
  const mayBeRewritten =
    authors === 'same' &&
    isSameVenue(evidence) &&
    (issue === 'same' || evidence.isEarlyVersion || evidence.sharedAuthors > 1);
  if (abstract === 'differ' && !mayBeRewritten) return disputed(say('abstractsDiffer'));
  if (authors === 'same') return same('same title and authors');
  const isSameVolume =
    isSameVenue(evidence) &&
    year !== 'differ' &&
    (evidence.volume === 'same' || (!evidence.isChinese && year === 'same'));
  if (isSameIssue || isSameVolume || (isSameText(evidence) && venue !== 'differ')) return same('same title and issue');
  if (authors === 'overlap' && isSameVenue(evidence)) return same('same title and venue, and an author in common');
  if (isSameVenue(evidence) && year === 'same' && evidence.titleWords >= 14 && evidence.source !== 'same')
    return same('same long title, venue and year');
  return unproven(say(authors === 'overlap' ? 'someAuthorsShared' : 'noAuthorsToCompare'));
}

/** The authors are the same, and the titles are alike but not equal. `isRevised`: one may be the other, online first. */
function byLikeTitle(evidence: Evidence, isRevised: boolean): Ruling {
  const { title, titleLikeness, abstract, issue, volume, isSameSpot, isChinese } = evidence;
  const isSameIssue = isSameVenue(evidence) && (issue === 'same' || (!isChinese && volume === 'same'));
  if (title === 'altered' && !isRevised) {
    // One word apart is how a group's sister papers look, even on one page and with one abstract for a template.
    return titleLikeness < 0.6 && !isSameSpot ? DIFFERENT : disputed(say('titleAltered'));
  }
  if (title === 'reworded' && !isRevised) return disputed(say('titleLonger'));
  if (abstract === 'same') return same('same authors and abstract');
  if (title === 'extended' && !evidence.isGeneric && (isSameVenue(evidence) || isSameSpot || isSameText(evidence))) {
    return same('same authors, and one title has a subtitle');
  }
  if (evidence.isOneSubject && (isRevised || isSameIssue)) return same('same authors and subject, and a revised title');
  if (title === 'altered') return unproven(say('titleAltered'));
  if (isSameSpot) return same('same authors and first page');
  if (title === 'reordered' && (isRevised || isSameIssue)) return same('same authors, and the same words in the title');
  return unproven(say('titleReworded'));
}

function byOtherTitle(evidence: Evidence): Ruling {
  const { title, authors, abstract, year, isSameSpan } = evidence;
  if (authors === 'differ') return DIFFERENT;
  if (title === 'unknown')
    return isSameSpan && authors === 'same' && abstract !== 'differ' ? same('same authors and pages') : UNRELATED;
  if (isSameSpan && authors === 'same' && evidence.isTitleRendered && abstract !== 'differ')
    return same('same authors and pages');
  const isRevised = authors === 'same' && isSameVenue(evidence) && evidence.isEarlyVersion;
  if (title === 'unlike' && isRevised) {
    if (abstract === 'same') return same('same authors and abstract, retitled for print');
    return abstract === 'alike' ? unproven(say('likeAbstractOtherTitle')) : UNRELATED;
  }
  if (abstract === 'differ' && !isRevised) return DIFFERENT;
  if (authors === 'same' && title !== 'unlike') return byLikeTitle(evidence, isRevised);
  if (title === 'unlike' || title === 'altered') return isSameSpan ? disputed(say('samePagesOtherTitle')) : DIFFERENT;
  if (!isSameVenue(evidence)) return UNRELATED;
  if (evidence.isSameSpot && title !== 'reworded') return same('same first page, and a like title');
  return year === 'differ' ? UNRELATED : unproven(say('likeTitlesOnly'));
}

/** Whether enough agrees. The less a title says, or the more two titles differ, the more else must. */
export function byContent(a: Profile, b: Profile, evidence: Evidence): Ruling {
  if (evidence.title !== 'equal') return byOtherTitle(evidence);
  return byEqualTitle(a, b, evidence);
}
