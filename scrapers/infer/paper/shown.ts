import { hasHan, squash } from '../../../src/paper/fold.ts';
import type { PaperRecord } from '../../../src/paper/record.ts';
import { cleanText, splitList, withoutEmpty } from '../../kit/text/clean-text.ts';
import { readAffiliations } from '../../kit/text/people.ts';
import { readCount, readDoi, readPages } from '../../kit/text/values.ts';
import { type Label, labelOf } from '../labels.ts';
import { citationIn, dateIn, isInstitution, type Placement } from '../shapes.ts';
import { bylineAt, peopleIn } from './byline.ts';
import { byLanguage, keywordsIn } from './declared.ts';
import type { Title } from './find-title.ts';
import { isInside, type Line, labelIn, type Piece, textOfPieces } from './lines.ts';
import { isParagraph, placementIn, readHead, selfCitation } from './unlabelled.ts';

/** A label's value: the rest of its line or, where that is empty, the lines below it. */
interface Entry {
  label: Label;
  pieces: Piece[];
  below: Line[];
}

const LABELS_A_LINE = 20;
const MAX_ENTRIES = 200;
const LINES_ABOVE = 8;
const CONTROL =
  /^[\s.…<>[(]*(?:更多|还原|展开|收起|展开全部|查看全部|显示全部|more|less|reset|(?:show|read|see) (?:more|less|all)|not available|暂无|无)[\s>»\])]*$/i;
const PART_OF_ABSTRACT =
  /^(?:background|objectives?|aims?|purpose|methods?|results?|findings|conclusions?|目的|方法|结果|结论)\b/i;

/** The lines from the title down to the full text, which begins at a run of paragraphs that no label claims. */
function recordLines(lines: Line[], title: Title): Line[] {
  const below = lines.slice(title.at + 1, title.at + 600);
  let run = 0;
  const end = below.findIndex((line) => {
    const label = labelIn(line);
    if (label) run = label === 'abstract' ? -4 : 0;
    return !label && isParagraph(line) && !isInstitution(line.text.slice(0, 60)) && ++run > 2;
  });
  return end < 0 ? below : below.slice(0, end);
}

function entriesOf(lines: Line[]): Entry[] {
  return lines.flatMap((line, at) =>
    line.stretches.slice(0, LABELS_A_LINE).flatMap(({ label, pieces }, place, stretches): Entry | [] => {
      const [opening] = stretches;
      // A label at the end of a sentence belongs to the work that the sentence is about.
      if (!label || (!opening?.label && textOfPieces(opening?.pieces ?? []).length > 100)) return [];
      const own = pieces.filter(({ text }) => !CONTROL.test(text));
      if (pieces.length > 0 || place < stretches.length - 1)
        return own.length > 0 ? { label, pieces: own, below: [] } : [];
      // The last of a table's headings, or of a menu of fields, is not about what follows.
      if (at > 1 && lines.slice(at - 2, at).every(({ text }) => labelOf(text))) return [];
      const next = lines.slice(at + 1, at + 200);
      const end = next.findIndex((one) => labelIn(one) && !PART_OF_ABSTRACT.test(one.text));
      const below = (end < 0 ? next : next.slice(0, end)).filter(({ text }) => !CONTROL.test(text));
      const first = CONTROL.test(next[0]?.text ?? '') ? undefined : below[0];
      const value = first && (label === 'abstract' ? first : first.stretches[0])?.pieces;
      return value ? { label, pieces: value.filter(({ text }) => !CONTROL.test(text)), below } : [];
    }),
  );
}

/** The lines below a label that share the box of the first, if that box is the value's own. */
function boxed({ below }: Entry, titleLine: Line): Line[] {
  const [first] = below;
  const own = first?.block.children.some((child) => 'name' in child && child.name === 'br');
  const box = own || /^(?:t[dh]|dd)$/.test(first?.block.name ?? '') ? first?.block : first?.block.parent;
  if (!first || !box || isInside(titleLine, box)) return [];
  const end = below.findIndex(
    (line) =>
      !PART_OF_ABSTRACT.test(line.text) &&
      (line.heading || !(isInside(line, box) || PART_OF_ABSTRACT.test(below[below.indexOf(line) - 1]?.text ?? ''))),
  );
  return end < 0 ? below : below.slice(0, end);
}

function abstractsOf(entry: Entry, titleLine: Line): string[] {
  const lines = boxed(entry, titleLine).filter((line) => line.text.length > 30 || PART_OF_ABSTRACT.test(line.text));
  const { own, english } = byLanguage(lines.map(({ text }) => text));
  if (lines.length > 1) return [own.join(' '), english.join(' ')];
  // The English abstract may follow the Chinese one in the same line.
  const last = entry.pieces.findLastIndex(({ text }) => /\p{sc=Han}{4}/u.test(text)) + 1;
  const rest = textOfPieces(entry.pieces.slice(last));
  return last > 0 && rest.length > 150
    ? [textOfPieces(entry.pieces.slice(0, last)), rest]
    : [textOfPieces(entry.pieces)];
}

function itemsOf(entry: Entry, titleLine: Line, split: (text: string) => string[]): string[] {
  const lines = boxed(entry, titleLine);
  const isOneALine = lines.every(
    ({ block, text }) => block.name === 'li' || (text.length <= 60 && !/[;；:：]/.test(text)),
  );
  if (lines.length > 1 && isOneALine) return splitList(lines.map(({ text }) => text.replace(/ ?[,，/]$/, '')));
  const links = entry.pieces.filter(({ link, isRaised }) => link && !isRaised);
  const apart = links.length > 1 ? links : entry.pieces.filter(({ isRaised }) => !isRaised);
  const isApart = links.length > 1 || (apart.length > 1 && !/[;；,，]/.test(textOfPieces(apart)));
  return isApart
    ? splitList(apart.map(({ text }) => text.replace(/[,，]\s*$/, '')))
    : split(textOfPieces(entry.pieces.filter(({ isRaised }) => !isRaised)));
}

function venueOf({ pieces, below }: Entry): Placement {
  const text = textOfPieces(pieces);
  const cited = citationIn(pieces.map((piece) => piece.text).join(' '));
  const link = pieces[0]?.link && !/\d/.test(pieces[0].text) ? cleanText(pieces[0].text) : undefined;
  const venue = /《([^》]+)》/.exec(text)?.[1] ?? link ?? (cited.issue || cited.volume ? cited.venue : text);
  return {
    ...placementIn(below[1]?.text ?? ''),
    ...(cited.issue || cited.volume || venue !== text ? cited : {}),
    venue: venue?.match(/^.{2,200}$/)?.[0],
  };
}

export interface Shown {
  record: Partial<PaperRecord>;
  /** The only paragraph of a page that labels no abstract. A full text would have more. */
  paragraph?: string;
  /** How many values each label has. A list has many. */
  counts: Partial<Record<Label, number>>;
  /** How many lines below the title are citations, as each row of a list has one. */
  citations: number;
  /** How many different abstracts it has in one language. */
  abstracts: number;
}

/** What a page shows of the paper whose title it is. `lines` hold no references or recommendations. */
export function readShown(lines: Line[], title: Title): Shown {
  const titleLine = lines[title.at] as Line;
  const before = lines.slice(Math.max(0, title.at - LINES_ABOVE), title.at);
  // A byline above the title shows that what stands there is about another paper.
  const above = before.some((line) => (bylineAt([line])?.length ?? 0) > 1) ? [] : before;
  const below = recordLines(lines, title);
  const entries = [
    ...entriesOf([titleLine, ...below]).slice(0, MAX_ENTRIES),
    ...entriesOf(above).filter(({ label }) => label !== 'abstract'),
  ];
  const all = (label: Label): Entry[] => entries.filter((entry) => entry.label === label);
  const texts = (label: Label): string[] => all(label).map(({ pieces }) => textOfPieces(pieces));
  const first = <Value>(label: Label, read: (text: string) => Value | undefined): Value | undefined =>
    texts(label)
      .map(read)
      .find((value) => value !== undefined);
  const people = (label: Label): string[] | undefined =>
    all(label)
      .map((entry) => (entry.below.length > 0 ? bylineAt(entry.below, true) : peopleIn(entry.pieces, true)))
      .find(Boolean);
  const items = (label: Label, split: (text: string) => string[] = splitList): string[][] =>
    all(label).map((entry) => itemsOf(entry, titleLine, split));
  const dated = (label: Label): Placement | undefined =>
    first(label, (text) => (dateIn(text).year ? dateIn(text.slice(0, 60)) : undefined));
  const number = (label: Label): string | undefined =>
    first(label, (text) => /^\(?(S?\d{1,4}(?:[-/]\d\d?)?)\b/.exec(text)?.[1]);

  const abstracts = byLanguage(
    [...all('abstract'), ...all('abstractEn')]
      .flatMap((entry) => abstractsOf(entry, titleLine))
      .filter((text) => text.length >= 20),
  );
  const keywordLists = [...items('keywords', keywordsIn), ...items('keywordsEn', keywordsIn)].filter((list) =>
    list.every((word) => word.length <= 100),
  );
  const keywords = keywordLists.find((list) => hasHan(list.join()) === hasHan(title.text)) ?? keywordLists[0];
  const [doi, ...otherDois] = new Set(texts('doi').flatMap((text) => readDoi(text) ?? []));
  const labelled: Partial<PaperRecord> = withoutEmpty({
    titleEn: texts('titleEn')[0],
    authors: people('authors'),
    ...readAffiliations(items('affiliations')[0] ?? []),
    abstract: abstracts.own[0],
    abstractEn: abstracts.english[0],
    keywords,
    keywordsEn: hasHan(keywords?.join() ?? '') ? keywordLists.find((list) => !hasHan(list.join())) : undefined,
    ...(dated('year') ?? dated('date')),
    ...first('citation', (text) => (squash(text).includes(squash(title.text)) ? undefined : placementIn(text))),
    ...withoutEmpty(all('venue').map(venueOf)[0] ?? {}),
    ...withoutEmpty({
      volume: number('volume'),
      issue: number('issue'),
      pages: first('pages', (text) => (/^\w?\d/.test(text) ? readPages(text) : undefined)),
    }),
    doi: otherDois.length === 0 ? doi : undefined,
    funds: items('funds')[0],
    supervisors: people('supervisors'),
    classCodes: first('classCodes', (text) => text.match(/\b[A-Z]{1,2}\d[\d.]*/g) ?? undefined),
    issn: first('issn', (text) => /\d{4}-\d{3}[\dX]/.exec(text)?.[0]),
    degree: first('degree', (text) => /^.{2,20}$/.exec(text)?.[0]),
    citedBy: first('citedBy', (text) => (/^\d/.test(text) ? readCount(text) : undefined)),
  });
  const paragraphs = below.filter(
    (line) =>
      isParagraph(line) && !labelIn(line) && !isInstitution(line.text.slice(0, 60)) && !line.text.includes(title.text),
  );
  // Numbers that stand alone, as in `2023,33(11)`, may come anywhere in the record.
  const numbered = below
    .filter(({ text }) => /^\d{4}[\d ,，:：()（）-]+$/.test(text))
    .flatMap(({ text }) => placementIn(text) ?? []);
  const head = {
    ...(numbered.length === 1 && numbered[0]),
    ...selfCitation(lines, title.text),
    ...readHead(above, below, title.text),
  };
  // The year of the issue counts before a labelled date, which may be that of the day it went online.
  const issued = head.year && head.issue && head.year !== labelled.year ? { year: head.year, date: head.date } : {};
  return {
    record: withoutEmpty({
      year: dateIn(labelled.venue ?? '').year,
      ...(head.year ? {} : dated('online')),
      ...head,
      ...labelled,
      ...issued,
    }),
    citations: new Set(below.flatMap(({ text }) => (citationIn(text).pages ? citationIn(text).pages : []))).size,
    abstracts: new Set(abstracts.own.map((text) => squash(text).slice(0, 15))).size,
    paragraph: paragraphs.length === 1 ? paragraphs[0]?.text : undefined,
    counts: Object.fromEntries(entries.map(({ label }) => [label, new Set(texts(label)).size])),
  };
}
