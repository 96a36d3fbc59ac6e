import { hasHan } from '../../paper/fold.ts';
import type { Query } from '../../paper/query.ts';
import type { Expansion } from '../search-types.ts';
import { isTextTerm, type Term } from './clauses.ts';

const LONGEST_PHRASE_WORDS = 10;

export const isLooseTerm = (query: Query | undefined): query is Term & { quoted: false } =>
  query?.kind === 'term' && !query.quoted && isTextTerm(query);
const textOf = (phrase: Term[]): string => phrase.map(({ text }) => text).join(' ');

/** The phrases that begin at a part, longest first. English words in a row may be one term; a Chinese word stands alone. */
function phrasesAt(parts: Query[], at: number): Term[][] {
  const first = parts[at];
  if (!isLooseTerm(first)) return [];
  const phrases: Term[][] = [[first]];
  for (const next of hasHan(first.text) ? [] : parts.slice(at + 1, at + LONGEST_PHRASE_WORDS)) {
    if (!isLooseTerm(next) || next.field !== first.field || hasHan(next.text)) break;
    phrases.unshift([...(phrases[0] ?? []), next]);
  }
  return phrases;
}

function phrasesIn(query: Query): string[] {
  if (query.kind === 'term') return phrasesAt([query], 0).map(textOf);
  if (query.kind === 'not') return phrasesIn(query.part);
  if (query.kind === 'years') return [];
  const { kind, parts } = query;
  return parts.flatMap((part, at) =>
    kind === 'and' && part.kind === 'term' ? phrasesAt(parts, at).map(textOf) : phrasesIn(part),
  );
}

/** Lets each unquoted term, or row of English words, also match as its synonyms. Adds what it did to `expansions`. */
export async function withSynonyms(
  query: Query,
  synonymsOf: (terms: string[]) => Promise<Map<string, string[]>>,
  expansions: Expansion[],
): Promise<Query> {
  const synonyms = await synonymsOf(phrasesIn(query));
  if (synonyms.size === 0) return query;

  function either(phrase: Term[]): Query {
    const [first] = phrase as [Term];
    const term = textOf(phrase);
    const into = synonyms.get(term) ?? [];
    if (!expansions.some((made) => made.term === term)) expansions.push({ term, kind: 'synonyms', into });
    const typed: Query = phrase.length > 1 ? { kind: 'and', parts: phrase } : first;
    return { kind: 'or', parts: [typed, ...into.map((text) => ({ ...first, text, quoted: true }))] };
  }

  function widenRow(parts: Query[]): Query[] {
    const widened: Query[] = [];
    for (let at = 0; at < parts.length; ) {
      const part = parts[at] as Query;
      const phrase = phrasesAt(parts, at).find((one) => synonyms.has(textOf(one)));
      widened.push(phrase ? either(phrase) : part.kind === 'term' ? part : widen(part));
      at += phrase?.length ?? 1;
    }
    return widened;
  }

  function widen(part: Query): Query {
    if (part.kind === 'term') return widenRow([part])[0] as Query;
    if (part.kind === 'not') return { kind: 'not', part: widen(part.part) };
    if (part.kind === 'years') return part;
    return { kind: part.kind, parts: part.kind === 'and' ? widenRow(part.parts) : part.parts.map(widen) };
  }
  return widen(query);
}
