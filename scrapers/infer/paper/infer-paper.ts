import type { CheerioAPI } from 'cheerio';
import { readAuthors } from '../../../src/paper/authors.ts';
import { hasHan, squash } from '../../../src/paper/fold.ts';
import type { PaperRecord } from '../../../src/paper/record.ts';
import { abstractOrOpening } from '../../../src/paper/wholeness.ts';
import type { Hit } from '../../contract.ts';
import { withoutEmpty } from '../../kit/text/clean-text.ts';
import { byLanguage, readDeclared } from './declared.ts';
import { findTitle, isSameTitle, type Title } from './find-title.ts';
import { type Line, linesOf, withoutOtherWorks } from './lines.ts';
import { readShown, type Shown } from './shown.ts';

export interface Clues {
  /** The page's address. */
  url?: string;
  /** The title of the row that led here. A page about another paper is then not read. */
  title?: string;
  /** The answer key: papers that other sources have listed, or that the library holds. */
  known?: readonly Pick<PaperRecord, 'title' | 'authors' | 'venue' | 'year'>[];
}

const AND_OTHERS = /^[\d\s,，;；]{0,9}(?:等|et al|…|\.{3}|\+ ?\d)/;
const NEWS_CREDIT = /(?:责任编辑|责编|记者|通讯员|原标题)[\s:：]/;

/** A news story has a title, an author and a date too, and may have a summary and tags. */
function isPaper(
  { record, counts, citations, abstracts }: Shown,
  title: Title,
  lines: Line[],
  isKnown: boolean,
): boolean {
  if (!title.isSure && !isKnown && !(record.authors && (record.abstract ?? record.doi ?? record.pages))) return false;
  if (citations > 2 && !(title.isSure && record.abstract)) return false;
  if (abstracts > 1 || (counts.authors ?? 0) > 2 || (counts.venue ?? 0) > 3) return false;
  const { authors, abstract, doi, issue, volume, classCodes, supervisors, degree, funds, issn, citedBy } = record;
  const marks = [doi, issue ?? volume, classCodes, supervisors ?? degree, funds, issn, citedBy].filter(
    (mark) => mark !== undefined,
  ).length;
  if (isKnown) return Boolean(abstract) || (Boolean(authors) && marks > 0);
  if (!authors) return Boolean(abstract) && marks > 1;
  if (marks > 1) return true;
  if (lines.some(({ text }) => NEWS_CREDIT.test(text.slice(0, 60)))) return false;
  if (!abstract) return marks > 0 && Boolean(record.pages ?? record.keywords ?? (counts.doi && record.year));
  // Chinese news sites label a lead 摘要, but English ones do not call it an abstract.
  return marks > 0 || Boolean(record.affiliations ?? counts.year) || !hasHan(abstract);
}

/** Tags have `Roe, Ann` where the page prints `Ann Roe`. */
function asPrinted(names: string[], lines: Line[]): string[] {
  const text = lines.map((line) => line.text).join('\n');
  return names.map((name, at) => {
    const turned = name.split(', ').reverse().join(' ');
    return at < 200 && text.includes(turned) ? turned : name;
  });
}

/** Keywords may be given again in English, after all the Chinese ones. */
function keywordsApart(words: string[] = []): Partial<PaperRecord> {
  const count = words.findLastIndex(hasHan) + 1;
  const areRepeated = count > 1 && words.length >= 2 * count;
  return areRepeated ? { keywords: words.slice(0, count), keywordsEn: words.slice(count) } : {};
}

/** The paper that a page is about, read with no selectors. Undefined for any other page. */
export function inferPaper($: CheerioAPI, { url, title: expected, known = [] }: Clues = {}): Hit | undefined {
  const declared = readDeclared($);
  if (declared.kind === 'news') return undefined;
  const lines = withoutOtherWorks(linesOf($));
  const titles = byLanguage(declared.titles);
  const given = titles.own.length > 0 ? titles.own : expected ? [expected] : [];
  const found = findTitle(lines, {
    captions: [...declared.captions, ...given],
    isExpected: (text) => given.some((title) => isSameTitle(title, text)),
  });
  const shown = found && readShown(lines, found);
  // A tag may leave out the subtitle that the heading has.
  const tagged = titles.own[0];
  const title =
    found && tagged && squash(found.text).startsWith(squash(tagged)) && /^ ?[:：]/.test(found.text.slice(tagged.length))
      ? found.text
      : (tagged ?? found?.text);
  if (!title) return undefined;
  const isOwn = found && (!tagged || declared.titles.some((one) => isSameTitle(one, found.text)));
  const { abstract = '', ...fields } = {
    ...(isOwn && { abstract: shown?.paragraph }),
    ...declared.fallback,
    ...(isOwn && shown?.record),
    ...declared.record,
  };
  const titleEn = titles.english[0] ?? fields.titleEn;
  if (expected && ![title, titleEn ?? ''].some((one) => isSameTitle(one, expected))) return undefined;
  const key = squash(title);
  const isKnown = expected !== undefined || known.some((paper) => squash(paper.title) === key);
  if (declared.kind !== 'paper' && !(shown && isPaper(shown, found, lines, isKnown))) return undefined;
  const people = readAuthors(asPrinted(fields.authors ?? [], lines));
  const last = declared.record.authors ? undefined : people.authors?.at(-1);
  people.authorsCut ||=
    last !== undefined && lines.some(({ text }) => AND_OTHERS.test(text.split(last)[1] ?? '') && !text.includes(title));
  const type = fields.type ?? (fields.supervisors || fields.degree ? 'thesis' : undefined);
  return {
    url,
    record: withoutEmpty({
      ...fields,
      ...abstractOrOpening(abstract),
      type,
      title,
      titleEn,
      ...people,
      ...keywordsApart(fields.keywords),
    }),
  };
}
