import { word } from '../../src/words/message.ts';

/** A reading or a translation with its messages put into words. */
export function inEnglish(result) {
  const worded = ['where', 'field', 'sort', 'reason', 'shortfall']
    .filter((key) => result[key])
    .map((key) => [key, word(result[key])]);
  const notes = result.notes?.map((note) => word(note));
  return { ...result, ...Object.fromEntries(worded), ...(notes && { notes }) };
}
