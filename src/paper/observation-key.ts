import { createHash } from 'node:crypto';
import { squash } from './fold.ts';
import { isBlank } from './kept-observation.ts';
import type { Observation } from './record.ts';

/** The length of the column that holds a key. */
const MAX_KEY_LENGTH = 190;

type Keyed = Pick<Observation, 'source' | 'id' | 'record'>;

const digest = (parts: unknown[]): string => createHash('sha1').update(JSON.stringify(parts)).digest('base64url');

/** The site's own id. One in a file that names no source may be a mere row number. */
export function stableId({ source, id }: Pick<Observation, 'source' | 'id'>): string | undefined {
  return (source !== 'file' && id?.trim()) || undefined;
}

/** A key made from what the record says, for when no id can be trusted. Libraries hold these, so it must not change. */
export function contentKey({ source, id, record }: Keyed): string {
  const work = [source, id ?? '', squash(record.title) || record.title, squash(record.authors?.[0] ?? '')];
  // A DOI alone is not enough: all the abstracts of a supplement may share one.
  if (record.doi) return `#${digest([...work, record.doi.toLowerCase()])}`;
  const { type, year, venue, volume, issue, pages, date, number, abstract, opening, authors = [] } = record;
  const rest = [venue, volume, issue, pages, date, number, (abstract ?? opening)?.slice(0, 60), authors.join()];
  return `#${digest([...work, type, year, ...rest.map((text) => squash(text ?? ''))])}`;
}

/** The last resort, where a different record holds the content key. Only a record that says just the same shares it. */
export function exactKey({ source, id, record: { citedBy, retracted, ...record } }: Keyed): string {
  const fields = Object.entries(record).filter(([, value]) => !isBlank(value));
  return `#${digest([source, id ?? '', fields.sort(([a], [b]) => (a < b ? -1 : 1))])}`;
}

/**
 * What identifies an observation, in the database and in the Bloom filter.
 * @example observationKey({ source: 'cnki', id: 'JSJX201706001', record }) === 'cnki:JSJX201706001'
 */
export function observationKey(observation: Keyed): string {
  const id = stableId(observation);
  if (!id) return contentKey(observation);
  const key = `${observation.source}:${id}`;
  // A database may not give back a control character or half a surrogate pair as it was sent.
  return key.length <= MAX_KEY_LENGTH && !/[\p{Cc}\p{Cs}]/u.test(key) ? key : `#${digest([key])}`;
}
