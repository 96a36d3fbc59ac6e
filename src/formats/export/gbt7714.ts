import { hasHan } from '../../paper/fold.ts';
import type { Paper, PaperType } from '../../paper/record.ts';
import { oneLine } from '../escape.ts';
import { dateOf, urlOf } from './paper-parts.ts';
import { personName, pinyinSyllables } from './person-name.ts';

type Edition = 2015 | 2025;

const MARKS = {
  2015: { comma: ', ', colon: ': ', open: '(', close: ')' },
  2025: { comma: '，', colon: '：', open: '（', close: '）' },
};
const TYPE_CODES: Record<PaperType, string> = {
  journal: 'J',
  thesis: 'D',
  conference: 'C',
  newspaper: 'N',
  patent: 'P',
  book: 'M',
  chapter: 'M',
  standard: 'S',
  preprint: 'PP',
  other: 'Z',
};
const NAMED_AUTHORS = 3;

type Part = string | number | null | undefined | false;
const join = (separator: string, ...parts: Part[]): string => parts.filter(Boolean).join(separator);
const withoutZeros = (number: string | null): string | undefined => number?.replace(/^0+(?=\d)/, '');

const ordinaryCase = (name: string): string =>
  /\p{Ll}/u.test(name) ? name : name.toLowerCase().replace(/(?<!\p{L})\p{L}/gu, (letter) => letter.toUpperCase());

/** Pinyin has an initial for each character in 2015 (§8.1.1), and is written out in 2025. */
function givenNameOf(name: { family: string; given: string }, edition: Edition): string[] {
  const syllables = pinyinSyllables(name);
  if (syllables && edition === 2025) return [ordinaryCase(name.given)];
  const words =
    syllables ?? name.given.split(/[ .]+(?!-)/).flatMap((word) => (/^\p{Lu}{2,3}$/u.test(word) ? [...word] : word));
  return words.map((word) => join('-', ...word.split(/[-‐]/).map((part) => part[0]?.toUpperCase())));
}

function nameOf(author: string, edition: Edition): string {
  const name = personName(author);
  if ('literal' in name) return name.literal;
  const family = edition === 2015 ? name.family.toUpperCase() : ordinaryCase(name.family);
  return join(MARKS[edition].comma, join(' ', family, ...givenNameOf(name, edition)), name.suffix);
}

function namesOf(people: string[], { title }: Paper, edition: Edition, isCut = false): string {
  const names = people.slice(0, NAMED_AUTHORS).map((person) => nameOf(person, edition));
  const hasMore = people.length > NAMED_AUTHORS || (isCut && people.length > 0);
  return join(MARKS[edition].comma, ...names, hasMore && (hasHan(title + names[0]) ? '等' : 'et al'));
}

const liesInAnother = ({ type, venue, proceedings }: Paper): boolean =>
  (type === 'conference' || type === 'chapter') && Boolean(venue || proceedings);

/** An edited book, or a whole proceedings, stands under its editors. */
function authorsOf(paper: Paper, edition: Edition): string {
  const isEdited = paper.authors.length === 0 && !liesInAnother(paper) && paper.type !== 'journal';
  return namesOf(isEdited ? (paper.editors ?? []) : paper.authors, paper, edition, paper.authorsCut);
}

/** The sites' copies of printed papers are cited as print, as the sites themselves cite them. */
function isOnline(paper: Paper): boolean {
  if (!urlOf(paper) && !paper.doi) return false;
  if (paper.type === 'journal') return Boolean(paper.onlineFirst) || !(paper.volume || paper.issue || paper.pages);
  return paper.type === 'preprint' || paper.type === 'other';
}

/** Where and when it was published: all that stands between the type and the access date. */
function publicationOf(paper: Paper, edition: Edition): string {
  const { comma, colon, open, close } = MARKS[edition];
  const { venue, year, place, publisher } = paper;
  const date = dateOf(paper);
  const pages = paper.pages?.replace(/[–~]/g, '-');
  const bracketed = (text: Part): string => (text ? open + text + close : '');
  const imprint = (by: Part): string => join(colon, join(comma, by && join(colon, place, by), year), pages);
  const editors = liesInAnother(paper) && namesOf(paper.editors ?? [], paper, edition).replace(/\.$/, '');
  switch (paper.type) {
    case 'journal': {
      const [volume, issue] = [withoutZeros(paper.volume), withoutZeros(paper.issue)?.replace(/^0$/, '')];
      if (edition === 2025 && paper.onlineFirst && !volume && !issue) return join(comma, venue, date);
      return join(colon, join(comma, venue, year, volume) + bracketed(issue), pages);
    }
    case 'newspaper':
      return join(comma, venue, date) + bracketed(withoutZeros(paper.pages));
    case 'thesis':
      return imprint(venue ?? publisher);
    case 'conference':
      if (edition === 2025 && !publisher) return join(colon, join(comma, venue ?? paper.proceedings, year), pages);
      return join('. ', editors, paper.proceedings ?? venue, imprint(publisher));
    case 'chapter':
      return join('. ', editors, venue, imprint(publisher));
    case 'patent':
      return date;
    case 'standard':
      return edition === 2025 ? '' : imprint(publisher);
    case 'book':
      return imprint(publisher ?? venue);
    default:
      return isOnline(paper) ? (venue ?? publisher ?? '') + bracketed(date) : imprint(publisher ?? venue);
  }
}

function typeCodeOf(paper: Paper, edition: Edition): string {
  if (paper.type === 'preprint' && edition === 2015) return isOnline(paper) ? 'EB/OL' : 'Z';
  if (!isOnline(paper)) return TYPE_CODES[paper.type];
  return paper.type === 'other' ? 'EB/OL' : `${TYPE_CODES[paper.type]}/OL`;
}

/** A reference in the sequence-numbered style, without its number. The access date is the day the paper was added. */
export function gbt7714(paper: Paper, edition: Edition): string {
  const { type, doi, number } = paper;
  const numberLeads = type === 'standard' && edition === 2025 && Boolean(number);
  const title = paper.title.trim().replace(/(?<!\.\p{L}?)[.。]$/u, '');
  const numbered = numberLeads
    ? `${number} ${title}`
    : join(MARKS[edition].colon, title, (type === 'patent' || type === 'standard') && number);
  const heading = `${numbered}[${typeCodeOf(paper, edition)}]`;
  const online = isOnline(paper);
  const accessed = online && (edition === 2015 || type !== 'journal') ? `[${paper.addedAt.slice(0, 10)}]` : '';
  const publication = publicationOf(paper, edition) + accessed;
  const url = urlOf(paper) ?? `https://doi.org/${doi}`;
  const urlHasDoi = edition === 2025 && url.toLowerCase().includes(doi?.toLowerCase() ?? '');
  const blocks = [
    !numberLeads && authorsOf(paper, edition),
    ...(liesInAnother(paper) ? [`${heading}//${publication}`] : [heading, publication]),
    online && url,
    online && doi && !urlHasDoi && `DOI:${doi}`,
  ];
  return oneLine(join(' ', ...blocks.map((block) => block && `${block.replace(/\.$/, '')}.`)));
}
