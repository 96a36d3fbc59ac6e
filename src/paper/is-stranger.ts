import { isDeepStrictEqual } from 'node:util';
import { squash } from './fold.ts';
import { contradictsId } from './match/by-identifier.ts';
import { compare } from './match/compare.ts';
import { weigh } from './match/evidence.ts';
import { type Profile, profileOf } from './match/profile.ts';
import type { Observation, PaperRecord } from './record.ts';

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
