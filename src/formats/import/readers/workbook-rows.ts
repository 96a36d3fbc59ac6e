import { unzipSync } from 'fflate';
import { Parser } from 'htmlparser2';
import { InputError, SikuError, saidBy } from '../../../errors.ts';
import { say } from '../../../words/message.ts';
import { LIMITS } from '../limits.ts';
import type { TableRow } from './delimited-rows.ts';

// SheetJS, which reads the older workbooks, builds every cell before it gives one: on 50,000 papers that takes 1.7 times
// the memory and 1.5 times the time. Siku needs only each cell's text, so a sheet is parsed a piece at a time.

const PIECE_BYTES = 65_536;
const LAST_COLUMN = 16_384;

/** An element that has just closed. `text` is that of the values inside it, without phonetic guides. */
interface Closed {
  name: string;
  parent?: string;
  attributes: Record<string, string>;
  text: string;
}

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** The elements of these names in an XML part. Of those that lie inside one another, the innermost takes the text. */
function* elementsIn(xml: Uint8Array | undefined, ...names: string[]): Generator<Closed> {
  const open: Omit<Closed, 'text'>[] = [];
  const closed: Closed[] = [];
  let text = '';
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        if (open.push({ name: localName(name), parent: open.at(-1)?.name, attributes }) > LIMITS.markupDepth)
          throw new SikuError(say('nestsTooDeep', { limit: LIMITS.markupDepth }));
      },
      ontext(piece) {
        const { name, parent } = open.at(-1) ?? {};
        if (name === 'v' || (name === 't' && parent !== 'rPh')) text += piece;
        if (text.length > LIMITS.entryChars) throw new SikuError(say('cellTooLong', { limit: LIMITS.entryChars }));
      },
      onclosetag() {
        const element = open.pop();
        if (!element || !names.includes(element.name)) return;
        // Excel writes a control character as `_x000D_`.
        closed.push({
          ...element,
          text: text.replace(/_x([\dA-F]{4})_/gi, (_, code) => String.fromCharCode(Number(`0x${code}`))),
        });
        text = '';
      },
    },
    { xmlMode: true },
  );
  const decoder = new TextDecoder();
  for (let at = 0; xml && at < xml.length; at += PIECE_BYTES) {
    parser.write(decoder.decode(xml.subarray(at, at + PIECE_BYTES), { stream: true }));
    yield* closed.splice(0);
  }
  if (open.length > 0) throw new SikuError(say('workbookCutShort'));
}

/** The XML parts by their path under `xl/`. The archive's directory gives their sizes, and bounds what is unpacked. */
function unpack(bytes: Uint8Array, name: string): Map<string, Uint8Array> {
  let total = 0;
  const parts = unzipSync(bytes, {
    filter: (part) => {
      if (!/\.(?:xml|rels)$/.test(part.name)) return false;
      total += part.originalSize;
      if (total <= LIMITS.workbookBytes) return true;
      throw new InputError(say('workbookTooLarge', { file: name, megabytes: LIMITS.workbookBytes / 1e6 }));
    },
  });
  return new Map(Object.entries(parts).map(([path, xml]) => [underXl(path), xml]));
}

const underXl = (path: string): string =>
  path
    .replaceAll('\\', '/')
    .replace(/^\/?xl\//, '')
    .toLowerCase();

/** For each cell style, whether it shows a number as a date. The numbered formats are Excel's own, Chinese ones too. */
function dateStyles(styles: Uint8Array | undefined): boolean[] {
  const elements = [...elementsIn(styles, 'numFmt', 'xf')];
  const codes = new Map(
    elements
      .filter(({ name }) => name === 'numFmt')
      .map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]),
  );
  return elements
    .filter(({ parent }) => parent === 'cellXfs')
    .map(({ attributes: { numFmtId = '' } }) => {
      const code = codes.get(numFmtId)?.slice(0, 255);
      return code
        ? /[yd]|mmm/i.test(code.replace(/"[^"]*"|\[[^\]]*\]|\\./g, ''))
        : /^(?:1[4-7]|2[27-9]|3[016]|5[0-478])$/.test(numFmtId);
    });
}

const columnOf = (place = ''): number =>
  [...(/^[A-Z]{1,3}/.exec(place)?.[0] ?? '')].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);

function* rowsOf(parts: Map<string, Uint8Array>): Generator<TableRow> {
  const about = [...elementsIn(parts.get('workbook.xml'), 'sheet', 'workbookPr')];
  const sheets = about.filter(({ name }) => name === 'sheet').map(({ attributes }) => attributes);
  if (sheets.length === 0) throw new SikuError(say('workbookSheetless'));
  const links = [...elementsIn(parts.get('_rels/workbook.xml.rels'), 'Relationship')].map(
    ({ attributes }) => attributes,
  );
  const partOf = (link?: Record<string, string>): Uint8Array | undefined => parts.get(underXl(link?.Target ?? ''));
  const partOfType = (type: string): Uint8Array | undefined =>
    partOf(links.find(({ Type }) => Type?.endsWith(`/${type}`)));
  const strings = Array.from(elementsIn(partOfType('sharedStrings'), 'si'), ({ text }) => text);
  const isDate = dateStyles(partOfType('styles'));
  const dayZero = about.some(({ attributes }) => /1|true/.test(attributes.date1904 ?? ''))
    ? Date.UTC(1904, 0, 1)
    : Date.UTC(1899, 11, 30);
  const textOf = ({ attributes: { t = 'n', s }, text }: Closed): string => {
    if (t === 's') return text && (strings[Number(text)] ?? '');
    if (t !== 'n' || !text) return t === 'e' ? '' : text;
    return isDate[Number(s)]
      ? (new Date(dayZero + Number(text) * 86_400_000).toJSON()?.slice(0, 10) ?? '')
      : `${Number(text)}`;
  };
  for (const sheet of sheets) {
    const id = Object.entries(sheet).find(([key]) => key.endsWith(':id'))?.[1];
    const xml = partOf(links.find(({ Id }) => Id === id));
    if (!xml) throw new SikuError(say('sheetMissing', { sheet: `${sheet.name}` }));
    let [line, column, cells]: [number, number, string[]] = [0, 0, []];
    for (const element of elementsIn(xml, 'c', 'row')) {
      if (element.name === 'c') {
        column = Math.min(columnOf(element.attributes.r) || column + 1, LAST_COLUMN);
        if (element.text) cells[column - 1] = textOf(element);
        continue;
      }
      line = Number(element.attributes.r) || line + 1;
      yield { line, cells: Array.from(cells, (cell) => cell ?? ''), sheet: sheets.length > 1 ? sheet.name : undefined };
      [column, cells] = [0, []];
    }
  }
}

/** The rows of every sheet of an xlsx workbook, whatever their columns. A row's line is its number. */
export async function* workbookRows(bytes: Uint8Array, name: string): AsyncGenerator<TableRow> {
  let cells = 0;
  try {
    for (const row of rowsOf(unpack(bytes, name))) {
      cells += row.cells.length;
      if (cells > LIMITS.workbookCells)
        throw new InputError(say('workbookTooWide', { file: name, millions: LIMITS.workbookCells / 1e6 }));
      yield row;
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(say('workbookUnreadable', { file: name, cause: saidBy(error) }));
  }
}
