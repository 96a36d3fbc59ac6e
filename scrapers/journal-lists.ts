import { InputError } from '../src/errors.ts';
import { say } from '../src/words/message.ts';

/** The lists of core journals by CNKI's names, each with its spellings in lower case and without spaces. */
const SPELLINGS = {
  北大核心:
    /^(?:(?:北大|北京大学)(?:中文)?(?:核心)?|北核|(?:全国)?中文核心|核心|(?:pku|beida|pekinguniversity)(?:core)?|core)$/,
  CSSCI: /^(?:cssci|南大(?:核心)?|南核|c刊|中文社会科学引文索引)$/,
  CSCD: /^(?:cscd|中国科学引文数据库)$/,
  AMI: /^ami$/,
  WJCI: /^wjci$/,
  EI: /^(?:ei|eicompendex|工程索引)$/,
  SCI: /^scie?$/,
};
export type JournalList = keyof typeof SPELLINGS;
export const JOURNAL_LISTS = Object.keys(SPELLINGS) as JournalList[];

function listNamed(name: string): JournalList | undefined {
  const bare = name.toLowerCase().replace(/[\s_"'“”《》-]|(?:来源)?期刊|journals?/g, '');
  return JOURNAL_LISTS.find((list) => SPELLINGS[list].test(bare));
}

/**
 * The lists that a user names, in one order.
 * @example readJournalLists(['cssci、北核']) // ['北大核心', 'CSSCI']
 */
export function readJournalLists(texts: readonly string[]): JournalList[] {
  const names = texts
    .flatMap((text) => text.normalize('NFKC').split(/[,;、+/|或和]| or /i))
    .flatMap((name) => (listNamed(name) ? name : name.split(/\s+/)))
    .filter(Boolean);
  const unknown = names.length === 0 ? '' : names.find((name) => !listNamed(name));
  if (unknown !== undefined) throw new InputError(say('noSuchJournalList', { name: unknown, lists: JOURNAL_LISTS }));
  return JOURNAL_LISTS.filter((list) => names.some((name) => listNamed(name) === list));
}
