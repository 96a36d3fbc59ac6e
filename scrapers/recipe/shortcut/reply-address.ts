import type { Hit } from '../../contract.ts';
import { fillAddress } from '../urls.ts';

/** A rendered detail page: its row, and the address of the reply that it asked for. */
export interface Sample {
  row: Hit;
  url: string;
}

/** Cuts an address into its words and numbers, at odd places, and what stands between them. */
const piecesOf = (url: string): string[] => url.split(/([\w%~-]+)/);
const CACHE_BUSTER = /^1\d{9}(\d{3})?$/;

/** All that a row says which an address may be made of, by where it stands. */
function partsOf({ id, data, link }: Hit): Map<string, string> {
  const words = piecesOf(link?.url ?? '').filter((_, at) => at % 2 === 1);
  const fields = Object.entries({ ...data, id }).filter(([, value]) => /string|number/.test(typeof value));
  return new Map([
    ...words.map((word, at) => [`link ${at}`, word] as const),
    ...words.map((word, at) => [`link ${at}, digits`, /\d+(?=\D*$)/.exec(word)?.[0] ?? ''] as const),
    ...fields.map(([name, value]) => [`field ${name}`, fillAddress('{value}', { value: String(value) })] as const),
  ]);
}

/** What two links have in common. Another kind of page may ask for another kind of reply. */
function likenessOf(a: Hit, b: Hit, used: Set<string>): (row: Hit) => boolean {
  const [one = [], other = []] = [a, b].map(({ link }) => piecesOf(link?.url ?? ''));
  return ({ link }) => {
    const pieces = piecesOf(link?.url ?? '');
    const mayDiffer = (at: number): boolean => one[at] !== other[at] || used.has(`link ${(at - 1) / 2}`);
    return pieces.length === one.length && pieces.every((piece, at) => piece === one[at] || mayDiffer(at));
  };
}

/** The rule by which a reply's address follows from its row, if two pages show one. It gives nothing for an unlike row. */
export function learnAddress(a: Sample, b: Sample): ((row: Hit) => string | undefined) | undefined {
  const [one, other] = [piecesOf(a.url), piecesOf(b.url)];
  const [partsOfA, partsOfB] = [partsOf(a.row), partsOf(b.row)];
  if (one.length !== other.length) return undefined;
  const pathStart = piecesOf(new URL(a.url).origin).length;
  // A word that stays the same is bound to the row too, since a later row may be of another section or year.
  const names = one.map((piece, at) =>
    at < pathStart || at % 2 === 0
      ? []
      : [...partsOfA].flatMap(([name, part]) => (part === piece && partsOfB.get(name) === other[at] ? name : [])),
  );
  const changes = one.flatMap((piece, at) => (piece === other[at] ? [] : at));
  const isBound = (at: number): boolean => Boolean(names[at]?.length);
  if (!changes.some(isBound) || !changes.every((at) => isBound(at) || CACHE_BUSTER.test(one[at] ?? '')))
    return undefined;
  const isAlike = likenessOf(a.row, b.row, new Set(names.flat()));
  return (row) => {
    const parts = partsOf(row);
    // Where the parts that could explain a word disagree, the samples did not tell which it is.
    const pieces = names.map(
      (some, at) => new Set(some.length > 0 ? some.map((name) => parts.get(name)) : [other[at]]),
    );
    const isSure = pieces.every((values, at) => values.size === 1 && (!isBound(at) || [...values][0]));
    return isAlike(row) && isSure ? pieces.map(([value]) => value).join('') : undefined;
  };
}
