import { isDeepStrictEqual } from 'node:util';
import { squash } from '../fold.ts';
import type { Observation, PaperRecord } from '../record.ts';
import { byContent } from './by-content.ts';
import { byIdentifier, contradictsId } from './by-identifier.ts';
import { type Evidence, isSameText, weigh } from './evidence.ts';
import { objection } from './objection.ts';
import { type Profile, profileOf } from './profile.ts';
import type { Ruling } from './ruling.ts';

export interface Comparison extends Ruling {
  /** How much agrees. The strongest links are joined first. */
  strength: number;
}

const IDENTIFIER_STRENGTH = 20;

function strengthOf(a: Profile, b: Profile, evidence: Evidence): number {
  const { title, authors, venue, year, volume, issue, pages } = evidence;
  const agreeing = [authors, venue, year, volume, issue, pages].filter((relation) => relation === 'same').length;
  return (
    agreeing +
    (title === 'equal' ? 3 : 0) +
    Number(isSameText(evidence)) +
    Number(a.date?.length === 10 && a.date === b.date)
  );
}

/** Whether two observations are one paper. It reads the same either way round. docs/matching.md explains the rules. */
export function compare(a: Profile, b: Profile): Comparison {
  const evidence = weigh(a, b);
  const strength = strengthOf(a, b, evidence);
  const identified = byIdentifier(a, b, evidence);
  if (identified) return { ...identified, strength: strength + IDENTIFIER_STRENGTH };
  return { ...(objection(a, b, evidence) ?? byContent(a, b, evidence)), strength };
}

/** `addedAt` is known for a stored observation, and for one that Siku exported. */
export type Claimant = Pick<Observation, 'depth' | 'record'> & { addedAt?: string };

const profile = ({ record }: Claimant): Profile =>
  profileOf({ source: 'any', sourceId: 'one', depth: 'import', record });

const saysNothingNew = (record: PaperRecord, held: PaperRecord): boolean =>
  Object.entries(record).every(
    ([field, value]) => value === undefined || isDeepStrictEqual(value, held[field as keyof PaperRecord]),
  );

/** Whether a sighting is another work than the observation that holds its key, and so must not update it. */
export function isStranger(sighting: Claimant, owner: Claimant): boolean {
  if (saysNothingNew(sighting.record, owner.record)) return false;
  const [a, b] = [profile(sighting), profile(owner)];
  const evidence = weigh(a, b);
  const depths = [sighting.depth, owner.depth];
  // A row may show another text than its own detail page does.
  if (depths.includes('list') && depths.includes('detail') && evidence.authors === 'unknown')
    return evidence.titleSignsDiffer;
  if (contradictsId(a, b, evidence)) return true;
  // The ids in a file may be its own numbering, even where it names a source; so between two files, any other title is enough.
  const areFiles = depths.every((depth) => depth === 'import');
  const spelling = ({ record }: Claimant, { title }: Profile): string =>
    squash(record.title) + title.signs.join('').replaceAll('-', '');
  if (areFiles && spelling(sighting, a) !== spelling(owner, b)) return true;
  // An exported line that comes back edited is still that record.
  if (sighting.addedAt && sighting.addedAt === owner.addedAt) return false;
  if (areFiles) return compare(a, b).conflict;
  // A site may correct a word or a page, but does not move a printed paper.
  return !evidence.isEarlyVersion && (evidence.issue === 'differ' || evidence.volume === 'differ');
}
