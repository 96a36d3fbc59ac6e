import { z } from '@hono/zod-openapi';
import { PAPER_TYPES } from '../../paper/record.ts';

const text = z.string().nullable();
const list = z.array(z.string());

const whereKnown = z.object({
  authorsEn: list,
  authorsCut: z.boolean().describe('The sources showed only the first few authors.'),
  authorAffiliations: z.array(z.array(z.int())).describe('For each author, positions in `affiliations`, from 0.'),
  opening: z.string().describe("The body's opening text, where there is no abstract."),
  subjects: list.describe('Subject headings, such as MeSH.'),
  publicationTypes: list,
  venueEn: z.string(),
  otherDois: list,
  issn: z.string(),
  pmid: z.string(),
  retracted: z.boolean(),
  onlineFirst: z.boolean(),
  language: z.string(),
  degree: z.string(),
  supervisors: list,
  editors: list,
  proceedings: z.string(),
  publisher: z.string(),
  place: z.string(),
  number: z.string().describe("A patent's or standard's number."),
  classCodes: list,
  references: list,
});

export const paperSchema = z
  .object({
    id: z.int(),
    type: z.enum(PAPER_TYPES),
    title: z.string(),
    titleEn: text,
    authors: list,
    affiliations: list,
    abstract: text,
    abstractEn: text,
    keywords: list,
    keywordsEn: list,
    venue: text,
    date: text,
    year: z.int().nullable(),
    volume: text,
    issue: text,
    pages: text,
    doi: text,
    funds: list,
    citedBy: z.int().nullable(),
    addedAt: z.string(),
    sources: z.array(z.object({ source: z.string(), id: text, url: text, file: text, index: z.int().nullable() })),
    ...whereKnown.partial().shape,
  })
  .openapi('Paper');
