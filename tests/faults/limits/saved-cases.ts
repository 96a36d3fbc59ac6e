import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { entry } from '../../recording/entries.ts';
import { filled, MB, nested, PARAGRAPH, padded, saved, sized, times } from './inputs.ts';

const RECORDING = fileURLToPath(new URL('../../../recordings/arxiv', import.meta.url));
const harEntry = (at) =>
  JSON.stringify(entry(`https://example.org/${at}`, { body: `<title>T</title>${PARAGRAPH.repeat(at ? 400 : 3)}` }));
const TINY_ENTRY = '{"request":{"method":"GET","url":"http://a/"},"response":{}}';
const attributes = (count) => times(count, (at) => ` a${at}`).join('');

const page = (name, limit, far, things, html) => ({
  name: `saved page, ${name}`,
  limit,
  far,
  refusal: new RegExp(`limit of ${limit} ${things}`),
  args: (size, folder) => ['parse', 'page', saved(folder, 'a.html', html(size))],
});
const har = (name, limit, far, refusal, entries) => ({
  name: `HAR, ${name}`,
  limit,
  far,
  refusal,
  args: (size, folder) => [
    'parse',
    'page',
    saved(folder, 'a.har', `{"log":{"entries":[${harEntry(0)}${entries(size)}]}}`),
  ],
});
/** Verifies a copy of a recording, one of whose files is `change(size, text)`. */
const changed = (file, change) => (size, folder) => {
  cpSync(RECORDING, join(folder, 'r'), { recursive: true });
  saved(join(folder, 'r'), file, change(size, readFileSync(join(RECORDING, file), 'utf8')));
  return ['verify', 'r'];
};
const lengthened = (file, limit) => ({
  name: `recording, ${file}, bytes`,
  limit,
  refusal: /larger than the limit/,
  args: changed(file, (size, text) => text + ' '.repeat(size - Buffer.byteLength(text))),
});
const serving = (path) => ['demo', '--serve', '--records', path];
const started = { ask: async () => 'read', read: /^read/ };

/** Files that a browser or a recording saved, and the stand-ins' records. */
export const SAVED_CASES = [
  {
    name: 'page, nesting',
    limit: 1_000,
    refusal: /deeper than the limit of 1000/,
    // With <html>, <body> and <p>.
    args: (size, folder) => ['parse', 'page', saved(folder, 'a.html', nested(size - 3, '<div>', PARAGRAPH, '</div>'))],
  },
  {
    name: 'page, elements',
    limit: 250_000,
    refusal: /limit of 250000 elements/,
    // With <html>, <head> and <body>.
    args: (size, folder) => ['parse', 'page', saved(folder, 'a.html', '<p>Some words.'.repeat(size - 3))],
  },
  sized('saved page, bytes', 20 * MB, 'a.html', { head: '<title>T</title>', unit: () => PARAGRAPH }, (path) => [
    'parse',
    'page',
    path,
  ]),
  sized(
    'HAR, bytes',
    200 * MB,
    'a.har',
    { head: `{"log":{"entries":[${harEntry(0)}`, unit: (at) => `,${harEntry(at + 1)}`, tail: ']}}' },
    (path) => ['parse', 'page', path],
  ),
  page('comments', 250_000, 2_500_000, 'elements', (size) => 'a<!---->'.repeat(size - 3)),
  page('escaped signs', 250_000, 10 * MB, 'elements and escaped', (size) => 'a>'.repeat(size - 3)),
  // Elements and length are near their limits too.
  page('attributes, on a full page', 500_000, undefined, 'attributes', (size) =>
    padded(20 * MB, `${'<p a b>a'.repeat(249_990)}<p${attributes(size - 499_980)}>`, PARAGRAPH.slice(3, -5)),
  ),
  page('attributes of a tag', 2_000, 2 * MB, 'attributes in a tag', (size) =>
    `<p${attributes(size)}>a`.repeat(size > 2_000 ? 1 : 250),
  ),

  har(
    'headers of a reply',
    100_000,
    2 * MB,
    /headers has more than the limit of 100000/,
    (size) => `,${TINY_ENTRY.replace('{}', `{"headers":[${times(size, () => '{}')}]}`)}`,
  ),
  {
    name: 'HAR, bytes, of pages with some Chinese',
    limit: 200 * MB,
    refusal: /larger than the limit/,
    args(size, folder) {
      const unit = (at) => `,${harEntry(at + 1).replace('<title>T', Buffer.from('<title>库').toString('latin1'))}`;
      return [
        'parse',
        'page',
        filled(folder, 'a.har', size, { head: `{"log":{"entries":[${harEntry(0)}`, unit, tail: ']}}' }),
      ];
    },
  },
  lengthened('recording.json', 50 * MB),
  lengthened('records.jsonl', 200 * MB),
  {
    ...sized(
      'stand-ins, bytes',
      200 * MB,
      'a.jsonl',
      { unit: (at) => `{"title":"T${at}","abstract":"${'A word. '.repeat(250)}"}\n` },
      serving,
    ),
    ...started,
  },
  {
    name: 'stand-ins, lines',
    limit: 100_000,
    far: 4 * MB,
    refusal: /limit of 100000 lines/,
    args: (size, folder) => serving(saved(folder, 'a.jsonl', times(size, (at) => `{"title":"T${at}"}\n`).join(''))),
    ...started,
  },
];
