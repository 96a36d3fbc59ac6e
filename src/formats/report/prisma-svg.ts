import stringWidth from 'string-width';
import type { Language } from '../../words/template.ts';
import { escapeXml, oneLine } from '../escape.ts';
import { caveatsOf, type Report } from './report.ts';
import { WORDING, type Wording } from './wording.ts';

/** SVG cannot wrap text and the reader's font is unknown, so widths are those of Arial, rounded up. */
function widthEm(text: string): number {
  let width = 0;
  for (const character of text) {
    if (stringWidth(character) > 1 || /[MWmw@%—…]/.test(character)) width += 1;
    else if (/[\sfijlrtI.,:;()'!/-]/.test(character)) width += 0.32;
    else width += /[a-z\d=]/.test(character) ? 0.57 : 0.78;
  }
  return width;
}

// A line may end after a space or a Chinese character, but not inside `（n = 5）` or before closing punctuation.
const PIECE =
  /（n\u00A0[^）]*）：?|(?:[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[^ （\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+)[，。：；、）]* ?|./gu;

function wrapText(text: string, maxWidthEm: number): string[] {
  const pieces = (text.match(PIECE) ?? []).flatMap((piece) => (widthEm(piece) > maxWidthEm ? [...piece] : piece));
  const lines: string[] = [];
  let line = '';
  for (const piece of pieces) {
    if (line && widthEm((line + piece).trimEnd()) > maxWidthEm) {
      lines.push(line.trimEnd());
      line = '';
    }
    line += piece;
  }
  return [...lines, line.trimEnd()];
}

// All measures are in pixels.
const FONT = 14;
const LINE = 21;
const NOTE_FONT = 12;
const NOTE_LINE = 18;
const MARGIN = 16;
const PADDING = 14;
const INDENT = 14;
const HANGING = 14;
const BAND = 32;
const BOX_WIDTH = 356;
const GAP = 44;
const LEFT = MARGIN + BAND + 16;
const RIGHT = LEFT + BOX_WIDTH + GAP;
const WIDTH = RIGHT + BOX_WIDTH + MARGIN;
const FONTS = "Arial, Helvetica, 'Microsoft YaHei', 'PingFang SC', 'Noto Sans CJK SC', sans-serif";

interface Line {
  text: string;
  indent: number;
}

/** A box of the main column, and the box of what leaves the flow there. */
interface Stage {
  name: string;
  main: Line[];
  aside?: Line[];
}

function paragraph(heading: string, items: string[] = []): Line[] {
  const wrap = (text: string, indent: number): Line[] => {
    const lines = wrapText(oneLine(text), (BOX_WIDTH - 2 * PADDING - indent - HANGING) / FONT);
    return lines.map((line, at) => ({ text: line, indent: at > 0 ? indent + HANGING : indent }));
  };
  return [...wrap(heading, 0), ...items.flatMap((item) => wrap(item, INDENT))];
}

function stagesOf({ flow, sources, screening }: Report, words: Wording): Stage[] {
  const { count, diagram } = words;
  const counted = (label: string, total: number, items: string[]): Line[] =>
    paragraph(count(label, total) + (items.length > 0 ? words.colon : ''), items);
  const identification = {
    name: diagram.stages.identification,
    main: counted(
      diagram.identified,
      flow.identified,
      sources.map(({ source, identified }) => count(words.source(source), identified)),
    ),
    aside: paragraph(diagram.removed + words.colon, [
      count(words.duplicates, flow.duplicates),
      count(words.filtered, flow.filtered),
      count(words.unreadable, flow.unreadable),
    ]),
  };
  if (!screening)
    return [identification, { name: diagram.stages.screening, main: paragraph(count(words.toScreen, flow.papers)) }];
  const excluded = screening.excluded.reduce((total, reason) => total + reason.count, 0);
  const aside = [
    ...counted(
      words.excluded,
      excluded,
      screening.excluded.map((one) => count(one.reason || words.noReason, one.count)),
    ),
    ...(screening.undecided > 0 ? paragraph(count(words.undecided, screening.undecided)) : []),
  ];
  return [
    identification,
    { name: diagram.stages.screening, main: paragraph(count(words.screened, screening.screened)), aside },
    { name: diagram.stages.included, main: paragraph(count(words.included, screening.included)) },
  ];
}

function box(x: number, y: number, height: number, lines: Line[]): string {
  const firstBaseline = y + (height - lines.length * LINE) / 2 + FONT + 1;
  const texts = lines.map(
    ({ text, indent }, at) =>
      `<text x="${x + PADDING + indent}" y="${firstBaseline + at * LINE}">${escapeXml(text)}</text>`,
  );
  return `<g><rect x="${x}" y="${y}" width="${BOX_WIDTH}" height="${height}" fill="#fff" stroke="#000"/>${texts.join('')}</g>`;
}

/** A plain shape, as word processors drop SVG's markers. It points right, unless it is turned. */
function arrow(x: number, y: number, degrees: 0 | 90): string {
  return `<path transform="translate(${x} ${y}) rotate(${degrees})" d="M0 -.6H${GAP - 10}V-4.5L${GAP} 0L${GAP - 10} 4.5V.6H0Z"/>`;
}

/** Chinese stands upright, a character under the other; English is turned on its side. */
function band(y: number, height: number, name: string, language: Language): string {
  const [x, middle] = [MARGIN + BAND / 2, y + height / 2];
  const label =
    language === 'zh'
      ? [...name]
          .map(
            (character, at) =>
              `<text x="${x}" y="${middle + (at - name.length / 2) * LINE + FONT + 1}">${character}</text>`,
          )
          .join('')
      : `<text transform="translate(${x + 5} ${middle}) rotate(-90)">${name}</text>`;
  return `<g font-weight="bold" text-anchor="middle"><rect x="${MARGIN}" y="${y}" width="${BAND}" height="${height}" rx="8" fill="#c5d9f1"/>${label}</g>`;
}

/** The PRISMA 2020 flow diagram, as far as the report has counts for it. What qualifies them is printed underneath. */
export function prismaSvg(report: Report, { language = 'en' }: { language?: Language } = {}): string {
  const words = WORDING[language];
  const shapes = [
    `<g><rect x="${LEFT}" y="${MARGIN}" width="${WIDTH - LEFT - MARGIN}" height="${BAND}" rx="8" fill="#ffd966"/>` +
      `<text x="${(LEFT + WIDTH - MARGIN) / 2}" y="${MARGIN + LINE}" text-anchor="middle" font-weight="bold">${words.diagram.banner}</text></g>`,
  ];
  let y = MARGIN + BAND + MARGIN;
  for (const [at, { name, main, aside }] of stagesOf(report, words).entries()) {
    if (at > 0) {
      shapes.push(arrow(LEFT + BOX_WIDTH / 2, y, 90));
      y += GAP;
    }
    const nameLength = language === 'zh' ? name.length * LINE : name.length * 7;
    const height = Math.max(nameLength, main.length * LINE, (aside?.length ?? 0) * LINE) + 2 * PADDING;
    shapes.push(band(y, height, name, language), box(LEFT, y, height, main));
    if (aside) shapes.push(arrow(LEFT + BOX_WIDTH, y + height / 2, 0), box(RIGHT, y, height, aside));
    y += height;
  }
  const notes = caveatsOf(report, words).flatMap((note) =>
    wrapText(oneLine(note), (WIDTH - LEFT - MARGIN) / NOTE_FONT),
  );
  if (notes.length > 0) y += 8;
  for (const note of notes) {
    y += NOTE_LINE;
    shapes.push(`<text x="${LEFT}" y="${y}" font-size="${NOTE_FONT}">${escapeXml(note)}</text>`);
  }
  const height = y + MARGIN;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" xml:lang="${language}" font-family="${FONTS}" font-size="${FONT}">
<title>${words.diagram.title}</title>
<rect width="${WIDTH}" height="${height}" fill="#fff"/>
${shapes.join('\n')}
</svg>
`;
}
