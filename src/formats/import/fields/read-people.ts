import { splitList } from '../../../../scrapers/kit/text/clean-text.ts';
import { readAffiliations, splitNames } from '../../../../scrapers/kit/text/people.ts';
import { isName, joinedName, readAuthors } from '../../../paper/authors.ts';
import { hasHan, squash } from '../../../paper/fold.ts';
import type { PaperRecord } from '../../../paper/record.ts';
import type { Notation, TaggedRecord } from '../notations/tag-table.ts';
import type { TagValues } from '../tag-values.ts';

type People = Pick<
  PaperRecord,
  'authors' | 'authorsEn' | 'authorsCut' | 'affiliations' | 'authorAffiliations' | 'supervisors' | 'editors'
>;

/** Scopus's author id and its word for none, and a newspaper's "our reporter". */
const NOT_OF_NAME = / ?\(\d{6,}\)|^\[No author name available\]|^(?:本报|本刊)?(?:特约|见习|实习)?(?:记者|通讯员) /g;
/** PubMed's `Smith JA, Wu B.`, which stays a list beside a `;` and a group's name. */
const SURNAME_INITIALS = /^(?=.{0,60}\p{Ll})[^,]{2,60} (?:\p{Lu}\.?-?){1,4}$/u;

const INITIALS = /^(?:\p{Lu}\.?[ -]?){1,4}$/u;
const SUFFIX = /^(?:Jr|Sr|II|III|2nd|3rd)\.?$/;

/** The names in a list where commas part the names, and perhaps each surname from its initials too. */
function commaList(text: string, isParted: boolean): string[] | undefined {
  const pieces = text.replace(/,? & |, and /, ', ').split(', ');
  const joined = (belongsToLast: (piece: string, at: number) => boolean): string[] =>
    pieces
      .map((piece, at) => (at === 0 ? piece : `${belongsToLast(piece, at) ? ', ' : ';'}${piece}`))
      .join('')
      .split(';');
  const isTail = (piece: string): boolean => INITIALS.test(piece) || SUFFIX.test(piece);
  // Scopus's `Gale, G.N., de la Cruz Jr., M.`
  if (pieces.filter((piece) => INITIALS.test(piece) && !SUFFIX.test(piece)).length > 1) return joined(isTail);
  // `Smith, John A., Doe, Jane`
  const arePairs = pieces.length % 2 === 0 && pieces.every((piece, at) => at % 2 === 1 || !piece.includes(' '));
  if (arePairs && !isParted && !pieces.some(isTail)) return joined((_, at) => at % 2 === 1);
  // Some people have one name only: `Vale A.J., Sumi, Quill C.`
  const initialled = pieces.filter((piece) => SURNAME_INITIALS.test(piece));
  if (initialled.length < (isParted || initialled[0] !== pieces[0] ? 2 : 1) || pieces.length < 2) return undefined;
  const names = joined(isTail);
  // The last stop closes the list, unless the other names have theirs.
  return initialled.every((name) => name.endsWith('.')) ? names : names.with(-1, `${names.at(-1)}`.replace(/\.$/, ''));
}

function westernNames(text: string, isParted: boolean): string[] {
  // Rayyan's `Smith, J. and Wu, B.`
  const byAnd = text.split(' and ');
  if (byAnd.length > 1 && byAnd.every((name) => name.split(',').length === 2)) return byAnd;
  const byCommas = commaList(text, isParted)?.filter((name) => !/^et al\.?$/.test(name));
  return byCommas ?? (isParted ? [text.replace(/,$/, '')] : splitNames(text));
}

export function namesIn(values: string[], itemized = false): string[] {
  return values
    .flatMap((value) => {
      const text = value.replace(NOT_OF_NAME, '');
      // Where semicolons or lines part the names, a comma belongs to one: "de Medeiros, Luana Moreira".
      const isParted = itemized || values.length > 1 || /[;；]/.test(text);
      const parts = text.replace(/\[[\d,， ]{1,20}\]/g, '').split(/[;；]/);
      return parts.flatMap((part) => (hasHan(part) ? chineseNames(part) : westernNames(part.trim(), isParted)));
    })
    .filter(Boolean);
}

/** Spaces part Chinese names too, but also pad one of two characters: `张 三`. */
function chineseNames(text: string): string[] {
  return splitNames(joinedName(text.trim())).flatMap((name) =>
    /^\p{Script=Han}{2,4}(?: \p{Script=Han}{2,4})+$/u.test(name) && name.split(' ').every(isName)
      ? name.split(' ')
      : name,
  );
}

/** Who belongs to which affiliation, for each way that a format has of saying it. */
function affiliationsOf(
  authors: string[],
  values: TagValues,
  { tags }: TaggedRecord,
  source: string | undefined,
): People {
  const lines = values.list('affiliations');
  const byAuthor = (own: string[][], all: string[]): People => {
    const names = [...new Set(all)];
    const marks = new Map(names.map((name, at) => [name, at + 1]));
    return readAffiliations(
      names,
      own.map((some) => some.map((name) => marks.get(name)).join()),
    );
  };
  // Web of Science and CSSCI: "[Li, Na; Wu, Bo] Peking Univ". Embase: "(Li N., li@example.org; Wu B.) Peking Univ".
  if ((source === 'embase' ? /^\(/ : /^\[\p{L}/u).test(lines[0] ?? '')) {
    const own = new Map<string, string[]>(authors.map((author) => [squash(author), []]));
    const all = lines
      .flatMap((line) => line.split(/; ?(?=\[)| , (?=\()/))
      .map((line) => {
        const [, names = '', address = line] = /^(\[[^\]]*\]|\([^)]*\)) ?(.*?)\.?$/.exec(line) ?? [];
        for (const name of names.slice(1, -1).split('; '))
          own.get(squash(name.replace(/, \S{1,64}@.*/, '')))?.push(address);
        return address;
      });
    return byAuthor(
      authors.map((author) => own.get(squash(author)) ?? []),
      all,
    );
  }
  // PubMed: each author's addresses follow the name.
  if (source === 'pubmed' && values.has('fau')) {
    const own: string[][] = [];
    let taken = 0;
    for (const [key, value] of tags) {
      if (key === 'fau') own.push([]);
      else if (key === 'ad' && value) own.at(-1)?.push(lines[taken++] ?? '');
    }
    return byAuthor(own, lines);
  }
  // Wanfang's table parts all its lists by a comma and a space.
  const commaParted = source === 'wanfang' && values.has('刊名');
  const split = (line: string): string[] =>
    splitList(line.replace(/,null\b/g, ''), commaParted ? /[;；]|, / : undefined);
  // Wanfang: one address line for each author.
  const linePerAuthor = values.raw('authors').length === authors.length && lines.length === authors.length;
  if (linePerAuthor && authors.length > 1 && values.every('provider').some((name) => name.includes('万方')))
    return byAuthor(lines.map(split), lines.flatMap(split));
  // CQVIP: "张三[1,2];李四[2]".
  const marked = values
    .list('authors')
    .flatMap((value) => value.split(/[;；]/))
    .filter((name) => name.trim());
  const marks =
    marked.length === authors.length ? marked.map((name) => /\[[\d,， ]{1,20}\]/.exec(name)?.[0] ?? '') : [];
  return readAffiliations(lines.flatMap(split), marks);
}

export function readPeople(
  values: TagValues,
  record: TaggedRecord,
  notation: Notation,
  source: string | undefined,
): People {
  const bylines = values.list('authors');
  const statedCount = /作者个数[:：] ?(\d+)/.exec(values.every('notes').join())?.[1];
  const isCut = /(?:^|[;；,，、 ])(?:等|et al)\.?[;；]?$/.test(bylines.at(-1) ?? '');
  const people = readAuthors(
    [...namesIn(bylines, notation.itemized), ...(isCut ? ['等'] : [])],
    Number(statedCount ?? 0),
  );
  const authorsEn = namesIn(values.list('authorsEn'), true);
  return {
    ...people,
    ...(authorsEn.length > 0 && { authorsEn }),
    ...affiliationsOf(people.authors ?? [], values, record, source),
    supervisors: namesIn(values.list('supervisors'), notation.itemized),
    editors: namesIn(values.list('editors'), notation.itemized),
  };
}
