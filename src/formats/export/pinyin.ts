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
export function syllablesOf(word: string): string[] | undefined {
  return ONE.test(word) ? [word] : TWO.map((pattern) => pattern.exec(word)?.slice(1)).find(Boolean);
}
