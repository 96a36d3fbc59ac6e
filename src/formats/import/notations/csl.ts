import { hasHan } from '../../../paper/fold.ts';
import type { Entry } from '../entry.ts';
import { isObject, type JsonRow } from '../readers/json-rows.ts';
import { toEntry } from '../to-entry.ts';
import { type Notation, TagTable, tagKey } from './tag-table.ts';

const CSL: Notation = {
  itemized: true,
  table: new TagTable({
    all: {
      type: 'type',
      title: 'title',
      titleEn: 'original-title',
      authors: 'author',
      editors: 'editor',
      abstract: 'abstract',
      keywords: 'keyword',
      subjects: 'subjects',
      publicationTypes: 'publicationTypes',
      venue: 'container-title container-title-short',
      date: 'issued',
      volume: 'volume',
      issue: 'issue',
      pages: 'page',
      doi: 'DOI',
      issn: 'ISSN',
      pmid: 'PMID',
      language: 'language',
      publisher: 'publisher',
      place: 'publisher-place',
      notes: 'status note',
      provider: 'source archive',
      url: 'URL',
    },
    thesis: { venue: 'publisher', publisher: '', degree: 'genre', supervisors: 'contributor' },
    conference: {
      venue: 'event-title event container-title',
      proceedings: 'container-title',
      place: 'event-place publisher-place',
    },
    preprint: { venue: 'container-title publisher', publisher: '' },
    patent: { number: 'number' },
    standard: { number: 'number' },
  }),
};

export function isCslItem(object: Record<string, unknown>): boolean {
  return (
    ['issued', 'container-title'].some((key) => key in object) ||
    /^(?:article-\w+|paper-conference)$/.test(`${object.type}`) ||
    (Array.isArray(object.author) && isObject(object.author[0]))
  );
}

/** A text, number, name or date. */
function textOf(value: unknown): string {
  if (!isObject(value)) return typeof value === 'object' ? '' : `${value}`;
  const part = (key: string): string => (typeof value[key] === 'string' ? value[key] : '');
  const dates = value['date-parts'];
  if (Array.isArray(dates) && Array.isArray(dates[0])) return dates[0].slice(0, 3).map(textOf).join('-');
  const family = [part('dropping-particle'), part('non-dropping-particle'), part('family')].filter(Boolean).join(' ');
  const name = [family, part('given'), part('suffix')].filter(Boolean).join(hasHan(family) ? '' : ', ');
  return part('literal') || part('raw') || part('name') || name;
}

export function cslEntry({ line, object }: JsonRow): Entry {
  const tags = Object.entries({ ...(isObject(object.custom) && object.custom), ...object }).flatMap(([name, values]) =>
    [values].flat().flatMap((value): [string, string][] => {
      const text = textOf(value);
      // In CSL a plain "article" is a preprint, and commas part keywords.
      if (name === 'type' && text === 'article') return [['type', 'preprint']];
      return (name === 'keyword' && !text.includes(';') ? text.split(', ') : [text]).map((item) => [
        tagKey(name),
        item,
      ]);
    }),
  );
  return toEntry({ line, tags }, CSL);
}
