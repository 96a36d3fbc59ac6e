import { InputError, messageOf } from '../../../errors.ts';
import { say } from '../../../words/message.ts';
import { type Problem, problemAt } from '../entry.ts';
import { LIMITS } from '../limits.ts';
import type { TextFile } from '../text-file.ts';

export interface JsonRow {
  line: number;
  object: Record<string, unknown>;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Python writes a missing value of a data frame as `NaN`. Inside a text, a quote would be escaped. */
const parseJson = (text: string): unknown =>
  JSON.parse(text.includes('NaN') ? text.replace(/(?<=[^\\]": ?)NaN\b/g, 'null') : text);

function rowOf(value: unknown, line: number): JsonRow | Problem {
  return isObject(value) ? { line, object: value } : problemAt(line, say('notJsonObject'));
}

/** The objects of JSON Lines, whatever their keys. */
export async function* jsonLineRows(file: TextFile): AsyncGenerator<JsonRow | Problem> {
  for await (const { text, line } of file.lines()) {
    // Empty lines, comments and Markdown's fences hold no record.
    if (/^\s*(?:$|#|\/\/|```)/.test(text)) continue;
    let value: unknown;
    try {
      value = parseJson(text.trim().replace(/,$/, ''));
    } catch (error) {
      yield problemAt(line, say('lineNotJson', { cause: messageOf(error) }));
      continue;
    }
    yield rowOf(value, line);
  }
}

/** Where the string that opens at `start` closes, or the text's end. */
function endOfString(json: string, start: number): number {
  for (let at = json.indexOf('"', start + 1); at >= 0; at = json.indexOf('"', at + 1)) {
    let escapes = 0;
    while (json[at - escapes - 1] === '\\') escapes++;
    if (escapes % 2 === 0) return at;
  }
  return json.length;
}

/** The text and first line of each item of a JSON array. Parsed at once, small items would take 20 times their size. */
function* arrayItems(json: string, name: string): Generator<{ text: string; line: number }> {
  let [line, depth, start, startLine, isFirst] = [1, 0, -1, 1, true];
  for (let at = 0; at < json.length; at++) {
    const sign = json.charAt(at);
    if (sign === '\n') line++;
    if (sign <= ' ') continue;
    if (depth === 1 && start < 0) [start, startLine] = [at, line];
    if (depth === 1 && (sign === ',' || sign === ']')) {
      const isEmptyArray = isFirst && sign === ']' && start === at;
      if (!isEmptyArray) yield { text: json.slice(start, at), line: startLine };
      [start, isFirst] = [-1, false];
      if (sign === ',') continue;
      if (json.slice(at + 1).trim())
        throw new InputError(say('jsonInvalid', { place: `${name}:${line}`, cause: say('textAfterArray') }));
      return;
    }
    if (sign === '"') at = endOfString(json, at);
    else if (sign === '[' || sign === '{') depth++;
    else if (sign === ']' || sign === '}') depth--;
  }
  throw new InputError(say('jsonInvalid', { place: name, cause: say('arrayUnclosed') }));
}

/** The objects of a JSON array, or a lone object. A damaged file gives none. */
export async function* jsonArrayRows(file: TextFile): AsyncGenerator<JsonRow | Problem> {
  const json = await file.head(LIMITS.jsonArrayBytes);
  const items = () => (/^\s*\[/.test(json) ? arrayItems(json, file.name) : [{ text: json, line: 1 }]);
  for (const { text, line } of items()) {
    if (text.length > LIMITS.entryChars) throw file.tooLong(line);
    try {
      parseJson(text);
    } catch (error) {
      throw new InputError(say('jsonInvalid', { place: `${file.name}:${line}`, cause: messageOf(error) }));
    }
  }
  for (const { text, line } of items()) yield rowOf(parseJson(text), line);
}
