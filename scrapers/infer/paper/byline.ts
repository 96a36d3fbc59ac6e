import { hasHan } from '../../../src/paper/fold.ts';
import { bylineParts, isInstitution, isPerson, namesIn } from '../shapes.ts';
import { type Line, labelIn, type Piece } from './lines.ts';

/** Controls and marks that stand among the names. */
const ASIDE =
  /^(?:\P{L}*(?:and)?|[a-z](?:, ?[a-z])*|by|.*\borcid\b.*|.*(?:@|\[at\]).*|(?:show|view|see|search for|close|expand|find|author links)\b.*|corresponding author.*|(?:all )?authors?(?: info.*| (?:and|&) affiliations)?|展开|收起|更多|关注)$/iu;

/** The ways to read some pieces as a byline: each piece a name of its own, or all as one text. */
function spellings(pieces: readonly Piece[]): string[] {
  const texts = pieces.map(({ text, isRaised }) =>
    isRaised || (pieces.length > 1 && ASIDE.test(text.trim()) && /\p{L}{2}|\d|^\s*[a-z]/u.test(text)) ? ';' : text,
  );
  const linksApart = texts.map((text, at) => (pieces[at]?.link ? `;${text};` : text));
  return [texts.join(';'), linksApart.join('')];
}

/** The names before the first institution: `Ann Roe, University of Oxford`. */
function beforeInstitutions(text: string): string {
  const parts = text.split(/(?=[;；,，(（])/);
  const end = parts.findIndex(isInstitution);
  return end < 0 ? text : parts.slice(0, end).join('');
}

/** The people that some pieces name. Under a label they need not look like people. */
export function peopleIn(pieces: readonly Piece[], isLabelled = false): string[] | undefined {
  const texts = spellings(pieces);
  const [apart = '', joined = ''] = texts.map(beforeInstitutions);
  const sure = [apart, joined]
    .map((text) => namesIn(text, hasHan(text) ? 1 / 2 : undefined))
    .filter((names) => names !== undefined);
  const found = sure.find((names) => names.every(isPerson)) ?? (hasHan(apart) ? sure[0] : sure.at(-1));
  if (found || !isLabelled) return found;
  const parts = bylineParts(joined || (texts[1] ?? ''));
  return parts.length > 0 && parts.every((part) => part.length <= 60 && !/[。:：]/.test(part)) ? parts : undefined;
}

/** The byline that opens some lines. It may have a line for each person, with institutions and addresses between. */
export function bylineAt(lines: readonly Line[], isLabelled = false): string[] | undefined {
  const namesOf = (line: Line, isSure = false): string[] | undefined => {
    const [stretch] = line.stretches;
    return stretch && !stretch.label ? peopleIn(stretch.pieces, isSure) : undefined;
  };
  const [first, ...rest] = lines;
  const names = first && namesOf(first, isLabelled);
  if (!first || names?.length !== 1) return names;
  let skipped = 0;
  for (const line of rest) {
    const more = line.block.name === first.block.name ? namesOf(line) : undefined;
    if (more && hasHan(more.join()) === hasHan(first.text)) {
      names.push(...more.filter((name) => !names.includes(name)));
      skipped = 0;
    } else {
      const isBetween = ASIDE.test(line.text) || isInstitution(line.text) || names.includes(line.text);
      const label = labelIn(line) ?? 'other';
      if (!isBetween || line.text.length > 300 || label !== 'other' || ++skipped > 6) break;
    }
  }
  return names;
}

const BYLINE_REACH = 5;

/** Which of the lines below a title begins its byline, or -1. A byline below a long link belongs to that link. */
export function bylineBelow(lines: readonly Line[]): number {
  const near = lines.slice(0, BYLINE_REACH);
  const at = near.findIndex((line) => labelIn(line) === 'authors' || bylineAt([line]));
  const isTitleLink = ({ link, text }: Piece): boolean =>
    link !== undefined && text.trim().length > (hasHan(text) ? 11 : 45) && !/\d{4}/.test(text);
  return near.slice(0, at).some(({ pieces }) => pieces.some(isTitleLink)) ? -1 : at;
}
