import { readAuthors } from '../../../src/paper/authors.ts';
import { hasHan, squash } from '../../../src/paper/fold.ts';
import type { PaperRecord, PaperType } from '../../../src/paper/record.ts';
import { splitList, withoutEmpty } from '../../kit/text/clean-text.ts';
import { readCount, readDoi, readPages } from '../../kit/text/values.ts';
import { type Label, labelOf } from '../labels.ts';
import { bylineParts, citationIn, dateIn, isDate, namesIn, type Placement } from '../shapes.ts';
import { best, median, share, textIn } from './outline.ts';
import type { Table } from './rank.ts';
import type { Slot } from './slots.ts';
import { EDGE, hasText, linesOf, plain, type Strand, strandsOf } from './strands.ts';

/** A paper that another source listed, or that the library holds. */
export type KnownPaper = Pick<PaperRecord, 'title' | 'authors' | 'venue' | 'year'>;

const SAMPLE_ROWS = 12;
const MORE_AUTHORS = /\bet al\b|等\W*$|…|\.{3}|\+ ?\d+|\d+ more/i;
const FOLDED_AUTHORS = /\+ ?\d+ ?(?:位|more|authors)|\d+ more authors/i;
const BYLINE_EXTRAS =
  /\+ ?\d+[^;]*|(?:and )?\d+ more\b[^;]*|(?:show|see|view) (?:all|more)[^;]*|(?<=[,;，] ?)[^,;，]+(?=…|\.{3})|(?<=\p{sc=Han})[ ;]?(?:主?编|编?著)\W*$/giu;
export const VENUE_WORD =
  /学报|學報|杂志|雜誌|雑誌|学刊|[季月周期]刊|[日时晚]报|大学$|学院$|会议|论坛|通报|\b(?:journal|proceedings|transactions|review|letters|annals|bulletin|conference|symposium|acta|magazine|quarterly|j)\b/i;
const NO_VENUE =
  /^(?:(?:first |e?-?)(?:published|submitted|posted|updated|released|accepted|available|online|added|cited|created|issued?|volume|vol|pages?|date|year)\b|(?:research |review |original )?(?:article|paper|chapter|book|preprint)s?$|arxiv:|发[表布]|出版|被引|下载|网络首发|\[)|出版社$|书局$|印书馆$|…|\.{3}|^[\w.-]+\.[a-z]{2,3}$/i;
const DATABASE = /^(?:中国)?(?:知网|万方|维普|超星|掌桥|CNKI|ResearchGate|Semantic Scholar|[\w-]+\.[a-z.]{2,}\b)/i;
const TYPES: [RegExp, PaperType][] = [
  [/^(?:学术)?期刊(?:论文)?$|^journal(?: article)?$/i, 'journal'],
  [/^(?:[硕博]士|学位)(?:论文|\/[硕博]士)?$|^(?:thesis|dissertation)$/i, 'thesis'],
  [/^(?:中国|国际)?会议(?:论文)?$|^conference(?: paper)?$/i, 'conference'],
  [/^报纸$|^newspaper$/i, 'newspaper'],
];

const typeIn = (text: string): PaperType | undefined =>
  TYPES.find(([form]) => form.test(text.replace(/^[[【]|[\]】]$/g, '')))?.[1];
const filled = ({ texts }: Strand): string[] => texts.filter(hasText).slice(0, SAMPLE_ROWS);
const fillOf = ({ texts }: Strand): number => share(texts, hasText);

function bylineOf(text: string): string {
  const parted = plain(text.replace(/[\uffff\n]/g, ';').replace(/[\s;]*([,，;])[\s;]*/g, '$1 '));
  // A lone full stop ends the line, and belongs to no initial.
  return parted.replace(BYLINE_EXTRAS, '').replace(/^([^.]*)[.:][\s;]*$/, '$1');
}

/** How many of the rows whose paper is known bear a strand out, as a share. Undefined where none can tell. */
function agreement(
  { texts }: Strand,
  known: (KnownPaper | undefined)[],
  agrees: (text: string, paper: KnownPaper) => boolean | undefined,
): number | undefined {
  const verdicts = known.flatMap((paper, at) =>
    paper && plain(texts[at] ?? '') ? (agrees(texts[at] ?? '', paper) ?? []) : [],
  );
  return verdicts.length > 0 ? share(verdicts, Boolean) : undefined;
}

function authorStrand(strands: Strand[], known: (KnownPaper | undefined)[]): Strand | undefined {
  const agrees = (text: string, { authors: [first] = [] }: KnownPaper): boolean | undefined =>
    first && hasHan(first)
      ? text.length < 300 && squash(bylineParts(bylineOf(text))[0] ?? '') === squash(first)
      : undefined;
  const labelled = best(strands, (strand) => (strand.label === 'authors' ? fillOf(strand) : 0));
  if (labelled && fillOf(labelled) >= 0.3) return labelled;
  const bylines = strands.flatMap((strand) => {
    if (strand.label || fillOf(strand) < 0.4 || median(filled(strand).map((text) => text.length)) > 1000) return [];
    if (share(filled(strand), (text) => /\d{4}|。/.test(text)) > 0.5) return [];
    const texts = filled(strand).map(bylineOf);
    const borneOut = agreement(strand, known, agrees);
    if (!borneOut && !texts.slice(0, 4).some((text) => namesIn(text))) return [];
    const read = texts.map((text) => namesIn(text));
    const names = read.flatMap((own) => own ?? []);
    // Two capitalised words may as well be a journal, a place or a brand.
    const isLone =
      read.every((own) => (own?.length ?? 0) < 2) &&
      !names.some((name) => hasHan(name) || /\b\p{Lu}{1,2}\b/u.test(name));
    const isDoubtful =
      isLone && (new Set(names).size < names.length * 0.8 || names.some((name) => VENUE_WORD.test(name)));
    if (borneOut === 0 || (!borneOut && (isDoubtful || share(read, Boolean) < 0.6))) return [];
    return { strand, names, borneOut };
  });
  // Keywords can look like names, but come later. The first byline may be only the first author of a fuller one.
  const varies = ({ strand }: { strand: Strand }): boolean => new Set(filled(strand)).size > 1;
  const first = bylines.find(({ borneOut }) => borneOut) ?? bylines.find(varies) ?? bylines[0];
  const fuller = bylines.filter(({ names }) => share(first?.names ?? [], (name) => names.includes(name)) > 0.7);
  return (best(fuller, ({ names }) => names.length) ?? first)?.strand;
}

function venueName(text: string | undefined): string | undefined {
  const name = (/《([^《》]+)》/.exec(text ?? '')?.[1] ?? plain(text ?? '')).replace(/^in:? |[\s,，;:|-]+$/gi, '');
  return /\p{L}{2}/u.test(name) && name.length < 200 && !NO_VENUE.test(name) && !labelOf(name) ? name : undefined;
}

/** A venue that stands alone shows itself by the answer key, by its 《》, or by the words of a periodical's name. */
function venueStrand(strands: Strand[], known: (KnownPaper | undefined)[]): Strand | undefined {
  const agrees = (text: string, { venue }: KnownPaper): boolean | undefined =>
    venue ? squash(venueName(text) ?? '') === squash(venue) : undefined;
  return best(strands, (strand) => {
    const texts = filled(strand).map(plain);
    if (fillOf(strand) < 0.4 || share(texts, (text) => text.length < 120 && !/\d{4}|\d\)?$|[。;；]/.test(text)) < 0.8)
      return 0;
    const quoted = share(texts, (text) => /^《[^《》]+》$/.test(text));
    const score =
      2 * (agreement(strand, known, agrees) ?? 0) +
      2 * quoted +
      share(texts, (text) => VENUE_WORD.test(text) && !/大学$|学院$/.test(text));
    const isType = texts.every((text) =>
      /^(?:journal|conference|review|会议|期刊)(?: ?(?:article|paper|论文))?$/i.test(text),
    );
    return score >= 0.25 && !isType ? score * fillOf(strand) : 0;
  });
}

/** A citation may open with a mark of its type, such as `[J].` or `[期刊论文]`. */
function placeIn(text: string): Placement {
  const { venue, ...numbers } = citationIn(plain(text).replace(/^[[【][^\]】]{1,8}[\]】][.\s-]*/, ''));
  // Several elements before the numbers are more than a venue.
  return venue && text.split(EDGE).some((piece) => squash(piece).includes(squash(venue)))
    ? { venue, ...numbers }
    : numbers;
}

/** The line that says where and when a paper appeared. */
function citationStrand(strands: Strand[]): Strand | undefined {
  return best(strands.entries(), ([order, strand]) => {
    const texts = filled(strand).map(plain);
    if (fillOf(strand) < 0.5 || share(texts, (text) => text.length < 250 && /\d{4}/.test(text)) < 0.6) return 0;
    if (
      share(texts, (text) => /^\d+$/.test(text) && !isDate(text)) > 0 ||
      /^(?:cited|被引|下载|arxiv:|pmid)/i.test(texts[0] ?? '')
    )
      return 0;
    const places = filled(strand).map(placeIn);
    const dated = share(places, ({ year }) => year);
    const detail =
      share(places, ({ venue }) => venueName(venue)) + share(places, ({ volume, issue }) => volume ?? issue);
    return dated < 0.6 ? 0 : (fillOf(strand) * dated * (1 + detail)) / (1 + order / 100);
  })?.[1];
}

/** A thesis's venue is the one university that its row names. */
function schoolIn(strands: Strand[], row: number): string | undefined {
  const pieces = strands.flatMap(({ texts }) => texts[row]?.split(/[\uffff\n]/) ?? []).map(plain);
  const schools = new Set(pieces.filter((piece) => /^\p{sc=Han}{2,12}(?:大学|学院)$/u.test(piece)));
  return schools.size === 1 ? [...schools][0] : undefined;
}

/** Each row's record, and the slots that gave the main fields. */
export function readFields(
  table: Table,
  known: (KnownPaper | undefined)[],
): { records: PaperRecord[]; slots: Partial<Record<'authors' | 'venue' | 'date', Slot>> } {
  const strands = strandsOf(table);
  const labelled = (...labels: Label[]): Strand | undefined =>
    labels.map((label) => best(strands, (strand) => (strand.label === label ? fillOf(strand) : 0))).find(Boolean);
  const byline = authorStrand(strands, known);
  const authors = table.rows.map((_, at) => {
    const text = bylineOf(byline?.texts[at] ?? '');
    // Among rows of names, a rare surname is a name too.
    const parts = bylineParts(text);
    return (
      namesIn(text) ??
      (byline?.label || parts.every((part) => /^\p{sc=Han}{2,3}$/u.test(part) && !/[不未]详|佚名|暂无|本刊/.test(part))
        ? parts
        : [])
    );
  });
  // What stands before a citation's numbers is taken for the venue, so the authors must not be in it.
  const holdsAuthors = ({ texts }: Strand): boolean =>
    share(texts, (text, at) => authors[at]?.[0] && plain(text).includes(authors[at][0])) > 0.3;
  const rest = strands.filter((strand) => !strand.label && !holdsAuthors(strand));
  const oneLine = rest.filter((strand) => share(filled(strand), (text) => linesOf(text).length > 2) < 0.5);
  // 来源 may also name the databases that hold a paper.
  const stated = labelled('venue');
  const venue =
    stated && share(filled(stated), (text) => DATABASE.test(plain(text))) < 0.5 ? stated : venueStrand(oneLine, known);
  const date = labelled('date', 'year', 'online');
  const citation = labelled('citation') ?? citationStrand(oneLine);
  const types = labelled('type') ?? rest.find((strand) => share(filled(strand), (text) => typeIn(plain(text))) > 0.6);
  const dois =
    labelled('doi') ??
    strands.find(
      (strand) =>
        strand.label !== 'abstract' && share(strand.texts, (text) => text.includes('10.') && readDoi(text)) > 0.5,
    );
  const others = new Map(
    (['volume', 'issue', 'pages', 'citedBy', 'keywords', 'abstract'] as const).map((label) => [label, labelled(label)]),
  );

  const records = table.titles.map((title, at): PaperRecord => {
    const textOf = (strand?: Strand): string => plain(strand?.texts[at] ?? '');
    const other = (label: Parameters<typeof others.get>[0]): string => textOf(others.get(label));
    const source = textOf(venue);
    const isCitation =
      /《|[,，.(（] ?(?:19|20)\d\d(?!\d)| (?:19|20)\d\d(?: ?[;,，:(]| \w{3}\b.{0,4};|$)|\d ?[期卷]/.test(source);
    const place: Placement = { ...placeIn(citation?.texts[at] ?? ''), ...(isCitation && placeIn(source)) };
    const dated = dateIn(textOf(date));
    const type = typeIn(textOf(types));
    // A button may follow the last sentence.
    const abstract = plain(
      (others.get('abstract')?.texts[at] ?? '').replace(
        /(?<=[。.…])[\s\uffff]*\uffff[^。\uffff]{1,12}[\s\uffff]*$/,
        '',
      ),
    );
    return withoutEmpty({
      type,
      title,
      ...readAuthors(authors[at] ?? []),
      authorsCut:
        Boolean(authors[at]?.length) &&
        (MORE_AUTHORS.test(textOf(byline)) || table.rows[at]?.some((box) => FOLDED_AUTHORS.test(textIn(box)))),
      ...place,
      // The year of the issue outranks that of another date.
      ...((!place.year || place.year === dated.year) && dated),
      venue:
        (isCitation ? undefined : venueName(source)) ??
        venueName(/《.*》/.exec(source)?.[0] ?? place.venue) ??
        (type === 'thesis' ? schoolIn(rest, at) : undefined),
      volume: /^\d+$/.exec(other('volume'))?.[0] ?? place.volume,
      issue: /^\d+$/.exec(other('issue'))?.[0] ?? place.issue,
      pages: readPages(other('pages')) ?? place.pages,
      doi: readDoi(textOf(dois)),
      citedBy: readCount(other('citedBy')),
      keywords: splitList(others.get('keywords')?.texts[at]?.replaceAll(EDGE, ';'), /[;；,，]/),
      abstract: abstract.length > 40 ? abstract : undefined,
    });
  });
  return {
    records,
    slots: {
      authors: byline?.slot,
      venue: records.some((record) => record.venue) ? (venue ?? citation)?.slot : undefined,
      date: (date ?? citation)?.slot,
    },
  };
}
