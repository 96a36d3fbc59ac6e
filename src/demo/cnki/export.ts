import { html } from 'hono/html';
import type { FaultKind } from '../engine/faults.ts';
import type { Markup } from '../engine/page-script.ts';
import { citation, type StandInPaper, wholeDate } from '../papers/paper.ts';
import { summaryOf } from './detail.ts';

const KINDS: Record<string, string> = {
  thesis: 'Thesis',
  conference: 'Conference Proceedings',
  newspaper: 'Newspaper Article',
};
/** What the site's own page asks for. A client that asks for more may get fewer. */
const RECORDS_A_REPLY = 20;
/** Exports count pages from the front of the issue's file, which has a cover and contents before the printed page 1. */
const FRONT_PAGES = 4;
const CLIPPED_CHARACTERS = 40;

function endNoteLines(paper: StandInPaper): string[] {
  const tags = {
    0: KINDS[paper.type] ?? 'Journal Article',
    // The real reply has no line break between authors.
    A: paper.authors.join('%A '),
    '+': paper.affiliations.map((name) => `${name};`).join(''),
    T: paper.title,
    [paper.type === 'thesis' ? 'I' : 'J']: paper.venue,
    D: paper.year,
    V: paper.volume,
    N: paper.issue,
    K: paper.keywords.join(';'),
    X: summaryOf(paper),
    P: paper.issue ? paper.pages?.replace(/\d+/g, (page) => String(Number(page) + FRONT_PAGES)) : paper.pages,
    '@': paper.issn,
    R: paper.doi,
    W: 'CNKI',
  };
  return Object.entries(tags).flatMap(([tag, value]) => (value ? `%${tag} ${value}` : []));
}

/** The entries of a `GetExport` reply. */
export function exportEntries(paper: StandInPaper): object[] {
  return [
    { key: 'GB/T 7714-2015 格式引文', mode: 'GBTREFER', value: [`[1]${citation(paper)}`] },
    { key: 'EndNote', mode: 'EndNote', value: [`${endNoteLines(paper).join('<br>')}<br>`] },
  ];
}

function asExported(paper: StandInPaper, position: number, fault?: FaultKind): StandInPaper[] {
  if (position > 0) return [paper];
  if (fault === 'fewer') return [];
  if (fault === 'mistyped') return [{ ...paper, type: 'other', authors: [], year: undefined, volume: '7-117-00000-0' }];
  if (fault === 'clipped') return [{ ...paper, abstract: `${paper.abstract?.slice(0, CLIPPED_CHARACTERS)}...` }];
  return [paper];
}

/** A `ShowExport` reply. Its records come in the site's order, not in that of the request. */
export function exportList(papers: StandInPaper[], fault?: FaultKind): Markup {
  const records = papers
    .toSorted((one, other) => (wholeDate(other) ?? '').localeCompare(wholeDate(one) ?? ''))
    .slice(0, RECORDS_A_REPLY)
    .flatMap((paper, position) => asExported(paper, position, fault))
    .map((paper) => html`<li> ${endNoteLines(paper).map((line) => html`${line}<br> `)}</li>`);
  return html`<ul class="literature-list">${records}</ul><input id="hidMode" type="hidden" value="BATCH_DOWNLOAD,EXPORT,CLIPYBOARD,PRINT">`;
}
