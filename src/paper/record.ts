export const PAPER_TYPES = [
  'journal',
  'thesis',
  'conference',
  'newspaper',
  'patent',
  'book',
  'chapter',
  'standard',
  'preprint',
  'other',
] as const;
export type PaperType = (typeof PAPER_TYPES)[number];

/** A paper's stable id at one source. */
export interface SourceId {
  source: string;
  id: string;
}

/** What one source or file said of one paper, as plain text. A field that it did not give is left out. */
export interface PaperRecord {
  title: string;
  type?: PaperType;
  titleEn?: string;
  /** In the paper's order. */
  authors?: string[];
  authorsEn?: string[];
  /** The source showed only the first few authors. */
  authorsCut?: boolean;
  affiliations?: string[];
  /** For each author, positions in `affiliations`, from 0. */
  authorAffiliations?: number[][];
  abstract?: string;
  abstractEn?: string;
  /** The body's opening text, which CNKI marks with `<正>` and shows where there is no abstract. */
  opening?: string;
  keywords?: string[];
  keywordsEn?: string[];
  /** Headings that an indexer gave it from a thesaurus, such as MeSH. */
  subjects?: string[];
  /** As its database words them: Randomized Controlled Trial, Review. */
  publicationTypes?: string[];
  /** The journal, meeting or newspaper; for a thesis, the university; for a chapter, the book. */
  venue?: string;
  venueEn?: string;
  /** `YYYY`, `YYYY-MM` or `YYYY-MM-DD`: as exact as the source is. */
  date?: string;
  year?: number;
  volume?: string;
  issue?: string;
  pages?: string;
  /** Bare, as `10.1000/xyz`. */
  doi?: string;
  /** Further DOIs of the same paper. */
  otherDois?: string[];
  issn?: string;
  pmid?: string;
  funds?: string[];
  citedBy?: number;
  retracted?: boolean;
  onlineFirst?: boolean;
  /** ISO 639-1. */
  language?: string;
  /** As printed: 硕士, 博士, PhD. */
  degree?: string;
  supervisors?: string[];
  /** Of a book, or of the book or proceedings that hold the paper. */
  editors?: string[];
  proceedings?: string;
  publisher?: string;
  place?: string;
  /** A patent's or standard's number. */
  number?: string;
  classCodes?: string[];
  /** The works that it cites, each a DOI or a `source:id`. */
  references?: string[];
  /** The same paper at other sources, where this source names it. */
  sameAs?: SourceId[];
}

/** How much of a record was seen: a result row, a page or reply that holds all the source knows, or a file's entry. */
export type Depth = 'list' | 'detail' | 'import';

/** A record with where it came from. */
export interface Observation {
  /** A source's name, or `file` where an import does not say. */
  source: string;
  /** The site's stable id, where it has one. */
  id?: string;
  /** The canonical address: never a proxy's host or an expiring token. */
  url?: string;
  /** For an imported record, where it stood. `index` counts from 0. */
  file?: string;
  index?: number;
  depth: Depth;
  record: PaperRecord;
}

export interface PaperSource {
  source: string;
  id: string | null;
  url: string | null;
  file: string | null;
  index: number | null;
}

type CoreText = 'titleEn' | 'abstract' | 'abstractEn' | 'venue' | 'date' | 'volume' | 'issue' | 'pages' | 'doi';
type CoreList = 'authors' | 'affiliations' | 'keywords' | 'keywordsEn' | 'funds';

/** One paper, derived from its observations. The core fields are always there, as `null` or `[]` when unknown. */
export type Paper = Omit<PaperRecord, CoreText | CoreList | 'type' | 'year' | 'citedBy' | 'sameAs'> &
  Record<CoreText, string | null> &
  Record<CoreList, string[]> & {
    id: number;
    type: PaperType;
    year: number | null;
    citedBy: number | null;
    /** ISO 8601. */
    addedAt: string;
    sources: PaperSource[];
  };
