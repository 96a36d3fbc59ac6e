import type { PaperType } from '../../src/paper/record.ts';

/** OpenAlex's types for each of Siku's. An `article` is a journal's or a meeting's, as its source says. */
export const WORK_TYPES: Partial<Record<PaperType, string[]>> = {
  journal: ['article', 'review', 'letter', 'editorial', 'erratum', 'retraction', 'book-review', 'data-paper'],
  conference: ['article', 'conference-paper', 'conference-abstract'],
  thesis: ['dissertation'],
  book: ['book'],
  chapter: ['book-chapter'],
  standard: ['standard'],
  preprint: ['preprint'],
};
