import type { Entry } from '../entry.ts';
import { COLUMNS, columnKey } from '../notations/columns.ts';
import { type Notation, TagTable, tagKey } from '../notations/tag-table.ts';
import type { TextFile } from '../text-file.ts';
import { toEntry } from '../to-entry.ts';
import { markupRows } from './markup-rows.ts';

const ENDNOTE_XML: Notation = {
  itemized: true,
  table: new TagTable({
    all: {
      type: 'ref-type',
      title: 'title',
      titleEn: 'translated-title',
      authors: 'author',
      affiliations: 'auth-address',
      abstract: 'abstract',
      keywords: 'keyword',
      venue: 'secondary-title full-title',
      date: 'date',
      year: 'year',
      volume: 'volume',
      issue: 'number issue',
      pages: 'pages',
      doi: 'electronic-resource-num',
      issn: 'isbn',
      language: 'language',
      publisher: 'publisher',
      place: 'pub-location',
      notes: 'notes work-type',
      provider: 'remote-database-name remote-database-provider',
      id: 'accession-num',
      url: 'url',
    },
    thesis: { venue: 'publisher', publisher: '', degree: 'work-type volume', volume: '' },
    book: { editors: 'tertiary-authors' },
    chapter: { editors: 'secondary-authors' },
    patent: { number: 'isbn number', issue: '' },
    standard: { number: 'isbn number', issue: '' },
  }),
};

/** Editors and translators are `author` elements too, under other parents. */
const isCell = (name: string, parent?: string): boolean =>
  name === 'author' ? parent === 'authors' : ENDNOTE_XML.table.knows(tagKey(name));

/** The XML that EndNote exports, and that Zotero and Mendeley write after it. */
export async function* readEndnoteXml(file: TextFile): AsyncGenerator<Entry> {
  for await (const row of markupRows(file, { xml: true, isRow: (name) => name === 'record', isCell })) {
    if ('reason' in row) {
      yield row;
      continue;
    }
    // `&#xD;` parts the items of a list, but in a title it only breaks the line.
    const tags = row.cells.flatMap(([name, text]) =>
      (name.endsWith('title') ? [text] : text.split('\r')).map((item): [string, string] => [tagKey(name), item]),
    );
    yield toEntry({ line: row.line, tags }, ENDNOTE_XML);
  }
}

/** The XML that CNKI exports for its E-Study program. */
export async function* readEstudyXml(file: TextFile): AsyncGenerator<Entry> {
  const shape = { xml: true, isRow: (name: string) => /^(?:CNKI)?DATA$/.test(name), isCell: () => true };
  for await (const row of markupRows(file, shape)) {
    if ('reason' in row) yield row;
    else
      yield toEntry(
        { line: row.line, tags: row.cells.map(([name, text]) => [columnKey(name), text]) },
        { table: COLUMNS, source: 'cnki' },
      );
  }
}
