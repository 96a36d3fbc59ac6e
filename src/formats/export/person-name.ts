import { oneLine } from '../escape.ts';

/** The finals that each group of initials takes. */
const FINALS = {
  '[bpm]': 'a ai an ang ao ei en eng i ian iao ie in ing o ou u',
  f: 'a an ang ei en eng o ou u',
  '[dt]': 'a ai an ang ao e eng i ian iao ie ing iu ong ou u uan ui un uo',
  '[nl]': 'a ai an ang ao e ei eng i ian iang iao ie in ing iu ong ou u uan un uo ue v ü yu',
  '[gkh]': 'a ai an ang ao e en eng ong ou u ua uai uan uang ui un uo',
  '[jqx]': 'i ia ian iang iao ie in ing iong iu u uan ue un',
  '[zcs]h?': 'a ai an ang ao e en eng i ong ou u uai uan uang ui un uo',
  r: 'an ang ao e en eng i ong ou u uan ui un uo',
  y: 'a an ang ao e i in ing ong ou u uan ue un',
  w: 'a ai an ang ei en eng o u',
  '': 'a ai an ang ao e en er ou',
};
const SYLLABLE = Object.entries(FINALS)
  .map(([initial, finals]) => `${initial}(?:${finals.replaceAll(' ', '|')})`)
  .join('|');
const ONE = new RegExp(`^(?:${SYLLABLE})$`, 'i');
/** In order of likelihood: a second syllable that starts with a vowel should follow an apostrophe. */
const TWO = ["[-‐'’ ]|(?![aeo])", '(?<=[ngiu])'].map(
  (joint) => new RegExp(`^(${SYLLABLE})(?:${joint})(${SYLLABLE})$`, 'i'),
);

/** The one or two syllables of a word in pinyin. Undefined for any other word. */
function syllablesOf(word: string): string[] | undefined {
  return ONE.test(word) ? [word] : TWO.map((pattern) => pattern.exec(word)?.slice(1)).find(Boolean);
}

/** `literal`: a Chinese, Japanese or Korean name, a single word or an organisation, none of which is taken apart. */
type PersonName = { family: string; given: string; suffix?: string } | { literal: string };

const WESTERN = /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M} .,'’‐-]+$/u;
const ORGANISATION =
  /\b(and|for|of|the|academy|administration|agency|association|bureau|cent(er|re)|collaborat\w+|college|commi(ssion|ttee)|company|consortium|council|department|force|foundation|group|hospital|inc|institutes?|investigators|laboratory|ltd|ministry|network|office|organi[sz]ation|project|society|team|university)\b/i;
const SUFFIX = /,? (Jr|Sr|II|III|2nd|3rd)\.?(?=,|$)/;
const INITIALS = /^(\p{Lu}\.?-?){1,3}$/u;
const PARTICLE = /^(da|de|del|della|den|der|di|dos|la|le|ten|ter|van|von)$/i;
const COMMON_SURNAME =
  /^(cai|cao|chen|cheng|deng|ding|dong|du|feng|gao|guo|han|he|hu|huang|jiang|li|liang|lin|liu|lu|luo|ma|pan|peng|ren|shen|song|su|sun|tang|tian|wang|wu|xiao|xie|xu|yang|yao|ye|yu|yuan|zeng|zhang|zhao|zheng|zhou|zhu)$/i;
const RARER_SURNAME =
  /^(bai|bao|bi|chang|chu|cui|dai|duan|fan|fang|fu|gan|geng|gong|gu|guan|hao|hong|hou|hua|huo|ji|jia|jiao|jin|kang|ke|kong|lai|lan|lei|liao|long|lv|mao|meng|miao|mo|mu|ni|nie|niu|ou|ouyang|pang|pei|qi|qian|qiao|qin|qiu|qu|ruan|shang|shao|shi|shu|tan|tao|tong|tu|wan|wei|wen|weng|xia|xiang|xing|xiong|xue|yan|yi|yin|you|yue|zhai|zhan|zhong|zhuang|zou|zuo)$/i;

const isPinyin = (word: string): boolean => syllablesOf(word) !== undefined;
const isCapitals = (word: string): boolean => /^\p{Lu}{2,}$/u.test(word.replace(/['’-]/g, ''));

/** `JIANG Wenjie` and `Zhang Xiaoming`, against `Wenjie JIANG` and `Anna Lin`. */
function isFamilyFirst([first = '', second = '', ...rest]: string[]): boolean {
  if (isCapitals(first) && !isCapitals(rest.at(-1) ?? second))
    return first.length > 3 || (isPinyin(first) && isPinyin(second));
  if (rest.length > 0 || !isPinyin(second) || COMMON_SURNAME.test(second)) return false;
  // The rarer surnames are given names too, so only a given name of two syllables settles the order.
  return COMMON_SURNAME.test(first) || (RARER_SURNAME.test(first) && /[aeiou][^aeiou]+[aeiou]/i.test(second));
}

const spaced = (initials: string[]): string =>
  initials
    .join('')
    .replace(/(\p{Lu})\.?(-?)/gu, (_, letter, hyphen) => `${letter}.${hyphen || ' '}`)
    .trim();

function splitWords(words: string[]): { family: string; given: string } {
  const initialsAt = words.findLastIndex((word) => !INITIALS.test(word)) + 1;
  // PubMed's `Smith JA`. In `Ming LI` the capitals are a surname, but `Smith LI` has no pinyin before them.
  const endsInSurname = COMMON_SURNAME.test(words[1] ?? '') && isPinyin(words[0] ?? '');
  if (initialsAt > 0 && initialsAt < words.length && !endsInSurname) {
    return { family: words.slice(0, initialsAt).join(' '), given: spaced(words.slice(initialsAt)) };
  }
  if (initialsAt === 0 || isFamilyFirst(words)) return { family: words[0] ?? '', given: words.slice(1).join(' ') };
  const particleAt = words.findIndex((word, at) => at > 0 && PARTICLE.test(word));
  const familyAt = particleAt > 0 ? particleAt : words.length - 1;
  return { family: words.slice(familyAt).join(' '), given: words.slice(0, familyAt).join(' ') };
}

/** Takes a name apart, in whichever order its source wrote it. */
export function personName(text: string): PersonName {
  const literal = oneLine(text);
  const suffix = SUFFIX.exec(literal)?.[1];
  const name = literal.replace(SUFFIX, '');
  if (!WESTERN.test(name) || ORGANISATION.test(name)) return { literal };
  const [family = '', given, ...more] = name.split(',').map((part) => part.trim());
  const words = family.split(' ');
  if (!family || more.length > 0 || (!given && words.length < 2)) return { literal };
  const parts = given ? { family, given } : splitWords(words);
  return suffix ? { ...parts, suffix } : parts;
}

/** Western given names that can be read as pinyin. */
const NOT_PINYIN = /^(alan|ann[ae]|dana|diane|hanna|julie|june|karen|linda|lisa|luke|mike|nina|susan|tina)$/i;

/** The syllables of a given name in pinyin, one for each character. Undefined for any other name. */
export function pinyinSyllables({ family, given }: { family: string; given: string }): string[] | undefined {
  const syllables = INITIALS.test(given.replaceAll(' ', '')) || NOT_PINYIN.test(given) ? undefined : syllablesOf(given);
  const isKnown = COMMON_SURNAME.test(family) || RARER_SURNAME.test(family);
  return isKnown || (syllables?.length === 2 && syllablesOf(family)?.length === 1) ? syllables : undefined;
}

/** `Smith, John`, as RIS and EndNote want it. A closing comma keeps EndNote from inverting an organisation's name. */
export function invertedName(text: string): string {
  const name = personName(text);
  if ('family' in name) return [name.family, name.given, name.suffix].filter(Boolean).join(', ');
  return /[a-z] [a-z]/i.test(name.literal) && !name.literal.includes(',') ? `${name.literal},` : name.literal;
}
