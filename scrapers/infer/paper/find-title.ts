import { squash } from '../../../src/paper/fold.ts';
import { citationIn, isInstitution, isPerson, namesIn } from '../shapes.ts';
import { bylineBelow } from './byline.ts';
import { type Line, type Piece, textOfPieces } from './lines.ts';

export interface Title {
  text: string;
  /** Its line. */
  at: number;
  /** More than its look says that it is the title: a label, the `<title>` or the row that led here. */
  isSure: boolean;
}

const BADGE =
  /^[[【(（]?(?:期刊|学位|会议|[硕博]士)?(?:论文|期刊|网络首发|OA|PDF|HTML|CSCD|CSSCI|北大核心|EI|SCI)[\]】)）]?$/i;
const PAGE_NAME =
  /(?:检索|搜索|檢索|検索|查询|查詢)[结結]果|^.{0,4}(?:检索|搜索)$|^(?:论文|文献|文章|期刊)?(?:详情|详细信息|信息|摘要|目录|目次)页?$|^(?:search results?|results for|refine|table of contents|(?:article|paper|item|record) (?:details?|information))\b/i;
/** In the form in which Chinese journals say how to cite the paper. */
const CITED_TITLE = /[.．] ?([^.．]{4,200})[[［][JDC]/;
const MAX_LENGTH = 400;

/** Older pages have no headings, and set a title in one bold or styled run. */
const isSetOff = ({ pieces, text }: Line): boolean =>
  pieces.length === 1 && text.length >= 8 && !/[。.:：]$/.test(text);

/** Whether two titles are one, where either may be cut short. */
export function isSameTitle(one: string, other: string): boolean {
  const [short = '', long = ''] = [one, other].map(squash).sort((a, b) => a.length - b.length);
  return short !== '' && (short === long || (short.length >= 8 && long.startsWith(short)));
}

/** The longest run of pieces that a caption holds: a heading may end with a badge or a button. */
function partInCaptions(pieces: Piece[], captions: string[]): string | undefined {
  const whole = textOfPieces(pieces);
  for (let end = Math.min(pieces.length, 30); end > 0; end--) {
    const text = textOfPieces(pieces.slice(0, end));
    const key = squash(text);
    if (key.length < 4 || text.length * 4 < whole.length) return undefined;
    if (captions.some((caption) => caption.includes(key))) return text;
  }
  return undefined;
}

/**
 * The line that is the page's own title.
 * @param hints.captions the `<title>` and its kin
 * @param hints.isExpected whether a text is a title that the page's tags, or the row that led here, have given
 */
export function findTitle(
  lines: Line[],
  hints: { captions: string[]; isExpected(text: string): boolean },
): Title | undefined {
  const cited = lines.flatMap(({ text }) => CITED_TITLE.exec(text.slice(0, 1000))?.[1] ?? []);
  const crumbs = lines
    .slice(0, 200)
    .flatMap(({ text }) => (/[>›»].*[>›»]/.test(text.slice(0, 100)) ? text.split(/[>›»]/).slice(-1) : []));
  const captions = [...hints.captions, ...crumbs.slice(0, 1), ...cited.slice(0, 1)].map(squash);
  const stretches = lines.map((line) => line.stretches);
  const abstractAt = stretches.findLastIndex(([first]) => first?.label === 'abstract');
  let best: (Title & { score: number }) | undefined;
  for (const [at, line] of lines.entries()) {
    const [first] = stretches[at] ?? [];
    if (!first || line.text.length > MAX_LENGTH || (first.label && first.label !== 'title')) continue;
    const [above, ...others] = stretches[at - 1] ?? [];
    const isLabelled = first.label || (above?.label === 'title' && above.pieces.length + others.length === 0);
    const pieces = first.pieces.filter(({ text }) => !BADGE.test(text.trim()));
    const captioned = partInCaptions(pieces, captions);
    const text = captioned ?? textOfPieces(pieces);
    if (squash(text).length < 4) continue;
    const isExpected = hints.isExpected(text);
    const isLink = pieces.every(({ link }) => link);
    // A heading that is a link leads to the paper's page, so this is another.
    if (!isExpected && !captioned && (isLink || !(isLabelled || line.heading || isSetOff(line)))) continue;
    if (!isExpected && PAGE_NAME.test(text)) continue;
    const bylineAt = bylineBelow(lines.slice(at + 1, at + 10));
    const isOtherField = isPerson(text) || (namesIn(text)?.length ?? 0) > 1 || citationIn(text).issue;
    if (isOtherField && !isExpected && !isLabelled && !(captioned && line.heading)) continue;
    const share = captioned
      ? Math.max(
          ...captions.map((caption) => (caption.includes(squash(text)) ? squash(text).length / caption.length : 0)),
        )
      : 0;
    const score =
      (isExpected ? 8 : 0) +
      (isLabelled ? 4 : 0) +
      (captioned ? 1 + 3 * share : 0) +
      (line.heading ? 2.2 - 0.2 * line.heading : 0) +
      (bylineAt < 0 ? 0 : 3 - 0.1 * bylineAt) +
      Math.min(text.length, 20) / 40 -
      (isLink ? 1.5 : 0) -
      (abstractAt >= 0 && at > abstractAt && !isLabelled ? 3 : 0) -
      (!captioned && isInstitution(text.slice(-12)) ? 2 : 0);
    if (score >= 3 && score > (best?.score ?? 0))
      best = { text, at, score, isSure: Boolean(isExpected || isLabelled || captioned) };
  }
  return best;
}
