import { groupBy } from '../../src/paper/group-by.ts';
import type { PaperType } from '../../src/paper/record.ts';

/** Crossref's types for each of Siku's. `posted-content` is a preprint only where its subtype says so. */
export const WORK_TYPES: Partial<Record<PaperType, string[]>> = {
  journal: ['journal-article'],
  conference: ['proceedings-article'],
  thesis: ['dissertation'],
  book: ['book', 'edited-book', 'monograph', 'reference-book'],
  chapter: ['book-chapter', 'book-part', 'book-section'],
  standard: ['standard'],
  preprint: ['posted-content'],
};

/** Those of books and chapters are sorted together, since a recording holds its requests in that order. */
export function workTypesOf(types: PaperType[]): string[] {
  const kinds = groupBy(types, (type) => (type === 'chapter' ? 'book' : type));
  return [...kinds.values()].flatMap((same) => same.flatMap((type) => WORK_TYPES[type] ?? []).sort());
}
