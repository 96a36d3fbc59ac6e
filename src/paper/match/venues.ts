import { distance } from 'fastest-levenshtein';
import { hasHan } from '../fold.ts';
import { byLength, gramsOf, isSubsequence, likeness, plainText, SMALL_WORDS, wordsOf } from './likeness.ts';
import type { Agreement } from './ruling.ts';

export interface Venue {
  isChinese: boolean;
  /** Letters and digits only. */
  text: string;
  /** A Chinese name without its edition, and the edition: 学报 and 社会科学 of 学报(社会科学版). */
  base: string;
  edition: string;
  /** The words of each name that a Latin venue gives, as in `Chinese name = English name : official journal of…`. */
  names: string[][];
}

/** `akin`: one name is the start of the other, as a journal's is of its supplement's or its sister's. */
export type VenueRelation = 'same' | 'akin' | 'differ' | 'unknown';

const MEETING = /会议|年会|研讨会|论坛|大会|论文集|conference|proceedings|symposium|workshop/;

export function readVenue(raw: string): Venue | undefined {
  const plain = plainText(raw.slice(0, 300)).replace(/['’?\ufffd]/g, '');
  const text = wordsOf(plain).join('');
  if (!text) return undefined;
  if (!hasHan(text)) {
    const names = [plain, ...plain.split(/[=:(/[,]|\. conference/).filter((_, at) => at === 0 || plain.includes('='))];
    return { isChinese: false, text, base: text, edition: '', names: names.map(wordsOf) };
  }
  const base = wordsOf(plain.split(/[(:.·—]|(?<=学报)/, 1)[0] ?? '').join('') || text;
  const edition = text.slice(base.length).replace(/版$/, '');
  return { isChinese: true, text, base: base.replace(/(?<=..)杂志$/, ''), edition, names: [] };
}

/** Whether `short` is `words` with each cut short, even to its initial, and small words left out. */
function abbreviates(short: string, words: string[]): boolean {
  let ends = new Set([0]);
  for (const word of words) {
    const next = new Set(SMALL_WORDS.has(word) ? ends : []);
    for (const start of ends) {
      for (let size = 0; size < word.length && short[start + size] === word[size]; ) next.add(start + ++size);
      // As `natl` and `dtsch` do, it may drop letters from the middle.
      for (let size = 3; size <= 5 && short[start] === word[0] && start + size <= short.length; size++) {
        if (isSubsequence(short.slice(start, start + size), word)) next.add(start + size);
      }
    }
    ends = next;
  }
  return ends.has(short.length);
}

function relateLatin(a: string[], b: string[]): VenueRelation {
  const [x, y] = [a, b].map((words) =>
    words.filter((word, at) => !SMALL_WORDS.has(word) || (word.length === 1 && at === words.length - 1)).join(''),
  ) as [string, string];
  const [short, long] = byLength(x, y);
  if (short.length < 2) return 'differ';
  if (x === y || abbreviates(x, b) || abbreviates(y, a) || distance(x, y) <= long.length / 15) return 'same';
  const startsOne = (text: string, words: string[]): boolean =>
    words.some((_, at) => at > 1 && abbreviates(text, words.slice(0, at)));
  return long.startsWith(short) || (short.length > 15 && long.includes(short)) || startsOne(x, b) || startsOne(y, a)
    ? 'akin'
    : 'differ';
}

function relateChinese(a: Venue, b: Venue): VenueRelation {
  if (a.base === b.base) {
    const [short, long] = byLength(a.edition, b.edition);
    if (short === long) return 'same';
    if (!short) return /英文|english/.test(long) ? 'differ' : 'akin';
    return isSubsequence(short, long) ? 'same' : 'differ';
  }
  const [short, long] = byLength(a.text, b.text);
  if (long.startsWith(short) && /^(?!学报).*[版辑刊卷册]$/.test(long.slice(short.length))) return 'akin';
  // Sites shorten a name from within: 北京航空航天大学学报, 北航学报. One character more makes another journal.
  return short.length >= 4 &&
    long.length >= short.length + 4 &&
    short[0] === long[0] &&
    short.endsWith('学报') &&
    isSubsequence(short, long)
    ? 'akin'
    : 'differ';
}

function relate(a: Venue, b: Venue): VenueRelation {
  if (a.text === b.text) return 'same';
  const relations = a.isChinese ? [relateChinese(a, b)] : a.names.flatMap((x) => b.names.map((y) => relateLatin(x, y)));
  // A meeting goes by its own name, or by that of its proceedings.
  if (MEETING.test(a.text) && MEETING.test(b.text) && likeness(gramsOf(a.text, 3), gramsOf(b.text, 3)) >= 0.6)
    relations.push('akin');
  return best(relations);
}

function best(relations: VenueRelation[]): VenueRelation {
  return (['same', 'akin', 'differ'] as const).find((relation) => relations.includes(relation)) ?? 'unknown';
}

/** Sites add a department or a city to an institution's name, so its start is looked for in the other's. */
export function relateInstitutions(a: string[], b: string[]): Agreement {
  if (a.length === 0 || b.length === 0) return 'unknown';
  const [x, y] = [a, b].map((names) =>
    names.map((name) => plainText(name.slice(0, 200)).replace(/\P{Script=Han}/gu, '')),
  ) as [string[], string[]];
  const isAmong = (names: string[], others: string[]): boolean =>
    names.some((name) =>
      others.some((other) => other.includes(/^.{2,}?(?:大学|学院)/.exec(name)?.[0] ?? name.slice(0, 4))),
    );
  return isAmong(x, y) || isAmong(y, x) ? 'same' : 'differ';
}

/** Names are compared within one script. Where both have a Chinese one, that decides. */
export function relateVenues(a: Venue[], b: Venue[]): VenueRelation {
  const inScript = (isChinese: boolean): VenueRelation =>
    best(
      a.flatMap((x) => b.flatMap((y) => (x.isChinese === isChinese && y.isChinese === isChinese ? relate(x, y) : []))),
    );
  const chinese = inScript(true);
  return chinese === 'unknown' ? inScript(false) : chinese;
}
