import type { PairRow } from '../../../db/labels/glossary.ts';
import { fold, hasHan, squash } from '../../paper/fold.ts';
import type { Paper } from '../../paper/record.ts';
import { glossedTerm, readGloss } from './gloss.ts';

const singular = (word: string): string =>
  word.length > 3 ? word.replace(/ies$/, 'y').replace(/(?<=ss|x|ch|sh)es$|(?<![siu])s$/, '') : word;

/**
 * The form in which terms are compared: whatever their letter case, hyphens, spaces and plurals.
 * @example termKey('Long Short-Term Memories') === termKey('long shortterm memory')
 */
export function termKey(term: string): string {
  return hasHan(term) ? squash(term) : (fold(term).match(/[\p{L}\p{N}+#]+/gu) ?? []).map(singular).join('');
}

const BRACKETS = /[(（]([^()（）]{4,160})[)）]/g;
const LEAD_CHARACTERS = 40;
const MOST_GLOSSES = 50;
const LONGEST_TERM = 120;

type Pair = Pick<PairRow, 'chinese' | 'english' | 'abbreviation' | 'origin'>;
type Text = Pick<Paper, 'id' | 'title' | 'abstract' | 'keywords' | 'keywordsEn'>;

function glossedPairs({ title, abstract, keywords }: Text): Pair[] {
  if (!abstract) return [];
  const brackets = [...abstract.matchAll(BRACKETS)].filter(([whole]) => /[a-zａ-ｚ]{3}/.test(whole));
  return brackets.slice(0, MOST_GLOSSES).flatMap(({ 1: inside = '', index }) => {
    const gloss = readGloss(inside.normalize('NFKC'));
    if (!gloss) return [];
    const lead = abstract.slice(Math.max(0, index - LEAD_CHARACTERS), index).normalize('NFKC');
    const chinese = glossedTerm(lead, gloss, { text: `${title}\n${abstract}`, keywords: new Set(keywords) });
    return chinese ? { chinese, english: gloss.english, abbreviation: gloss.abbreviation, origin: 'abstract' } : [];
  });
}

/** Journals print both lists in one order. Lists of unequal length, or with a sign of another order, give nothing. */
function keywordPairs({ keywords, keywordsEn }: Text, glossed: Pair[]): Pair[] {
  if (keywords.length !== keywordsEn.length) return [];
  const englishKeys = keywordsEn.map(termKey);
  const isOutOfPlace = (keyword: string, at: number): boolean => {
    const key = termKey(glossed.find(({ chinese }) => chinese === keyword)?.english ?? keyword);
    return englishKeys[at] !== key && englishKeys.includes(key);
  };
  if (keywords.length > MOST_GLOSSES || keywords.some(isOutOfPlace)) return [];
  // A keyword may bring its abbreviation in brackets.
  const bare = (keyword: string): string => keyword.replace(/[(（][^()（）]*[)）]$/, '').trim();
  return keywords.flatMap((keyword, at) => {
    const [chinese, english] = [bare(keyword), bare(keywordsEn[at] ?? '')];
    const isPair = hasHan(chinese) && !hasHan(english) && /[a-z]{2}/i.test(english);
    return isPair ? { chinese, english, abbreviation: null, origin: 'keywords' } : [];
  });
}

/** The Chinese–English pairs that one paper gives, each once. */
export function pairsIn(paper: Text): PairRow[] {
  const glossed = glossedPairs(paper);
  const rows = new Map<string, PairRow>();
  for (const pair of [...keywordPairs(paper, glossed), ...glossed]) {
    const keys = { chinese_key: termKey(pair.chinese), english_key: termKey(pair.english) };
    const texts = [pair.chinese, pair.english, pair.abbreviation ?? '', ...Object.values(keys)];
    if (texts.some((text) => text.length > LONGEST_TERM)) continue;
    rows.set(`${keys.chinese_key} ${keys.english_key}`, { paper_id: paper.id, ...pair, ...keys });
  }
  return [...rows.values()];
}
