import { withBareNames } from '../authors.ts';
import { FIELD_NAMES, FIELDS, type PaperField } from '../fields.ts';
import { hasHan } from '../fold.ts';
import { isBlank, type KeptObservation } from '../kept-observation.ts';
import type { HabitsOf, PaperRecord, SourceHabits } from '../record.ts';

/** An observation, with its record as derivation reads it. */
export interface Candidate extends Pick<KeptObservation, 'id' | 'source' | 'depth' | 'record'> {
  habits: SourceHabits;
}
/** Higher is better. */
export type Merit = (record: PaperRecord, candidate: Candidate) => unknown;

const TRANSLATED_FIELDS = FIELD_NAMES.filter((name) => `${name}En` in FIELDS);
/** CNKI numbers an online-first paper by journal, day and time: `11.5529.R.20231107.0957.016`. */
const ONLINE_NUMBER = /\b\d\d\.\d{4}\.[a-z]{1,2}\d?\.(20\d\d)(0[1-9]|1[0-2])([0-3]\d)\.\d{4}\.\d{3}\b/i;
/** Its file name, as `JSJX20231107001`, holds the day of the upload, which may be some days earlier. */
const FILE_NAME = /^[A-Z]{4}(20\d\d)(?:0[1-9]|1[0-2])[0-3]\d[\dA-Z]{3}$/;

export const isPrinted: Merit = (record) => !record.onlineFirst && record.type !== 'preprint';
export const isChinese: Merit = (record) => hasHan(record.title);
export const hasNumbers: Merit = (record) => Boolean(record.volume || record.issue);
/** A field that selectors read comes before the same field inferred. */
export const hasRead =
  (name: PaperField): Merit =>
  (record) =>
    !record.inferred?.includes(name);
const hasYear: Merit = (record) => Boolean(record.year);
const isDeep: Merit = (record, { depth }) => depth !== 'list' || Boolean(record.abstract);
const isNotExported: Merit = (_, { depth }) => depth !== 'export';
const byRank: Merit = (_, { habits }) => 1 / (habits.rank ?? Infinity);

/** Stable, so what ties keeps the order it had. */
export function ranked(candidates: Candidate[], merits: Merit[]): Candidate[] {
  if (candidates.length < 2) return candidates;
  return candidates.toSorted((a, b) => {
    for (const merit of merits) {
      const lead = Number(merit(b.record, b) ?? 0) - Number(merit(a.record, a) ?? 0);
      if (lead) return lead;
    }
    return 0;
  });
}

/** The record, dated by its address or id if it is an online-first one that states no date. */
function withOnlineDate(record: PaperRecord, { source, sourceId, url }: KeptObservation): PaperRecord {
  if (record.year || record.date || record.volume || record.issue) return record;
  const found =
    ONLINE_NUMBER.exec(`${url} ${sourceId} ${record.doi}`) ?? (source === 'cnki' && FILE_NAME.exec(sourceId ?? ''));
  if (!found) return record;
  return { ...record, onlineFirst: true, year: Number(found[1]), date: found.slice(1).join('-') };
}

/** An English record of a Chinese paper gives the English fields. */
function asTranslation(record: PaperRecord): PaperRecord {
  const moved: Record<string, unknown> = { ...record, language: undefined };
  for (const field of TRANSLATED_FIELDS) {
    if (isBlank(record[field]) || hasHan(`${record[field]}`)) continue;
    moved[`${field}En`] ??= record[field];
    if (field === 'abstract' || field === 'keywords') moved[field] = undefined;
  }
  return moved as unknown as PaperRecord;
}

/** Files seldom flag an online-first record, but it is paged from 1 and lacks the numbers that the printed one has. */
function looksEarlier(record: PaperRecord, other: PaperRecord): boolean {
  const lacksNumbers = !record.volume && (other.volume || (!record.issue && other.issue));
  return Boolean(lacksNumbers && record.pages?.startsWith('1-') && record.pages !== other.pages);
}

/** A paper's observations, the most trusted first, whatever order they are given in. */
export function inPrecedence(observations: KeptObservation[], habitsOf: HabitsOf): Candidate[] {
  const byKey = observations
    .toSorted((a, b) => (a.key < b.key ? -1 : 1))
    .map((one) => ({ ...one, record: withOnlineDate(withBareNames(one.record), one) }));
  const chinese = byKey.some(({ record }) => hasHan(record.title));
  const printed = byKey.map(({ record }) => record).filter(({ onlineFirst }) => !onlineFirst);
  const numbered = printed.find(({ volume }) => volume) ?? printed.find(({ issue }) => issue);
  const candidates = byKey.map(({ id, source, depth, record: given }) => {
    const record = chinese && !hasHan(given.title) ? asTranslation(given) : given;
    const isEarly = numbered !== undefined && looksEarlier(record, numbered);
    return { id, source, depth, habits: habitsOf(source), record: isEarly ? { ...record, onlineFirst: true } : record };
  });
  return ranked(candidates, [
    hasRead('title'),
    isChinese,
    isPrinted,
    hasYear,
    isDeep,
    hasNumbers,
    isNotExported,
    byRank,
  ]);
}
