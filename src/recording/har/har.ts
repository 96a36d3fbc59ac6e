import { open } from 'node:fs/promises';
import { z } from 'zod';
import { InputError } from '../../errors.ts';
import { readBytes, readText } from '../../read-text.ts';
import { VERSION } from '../../system.ts';

/** With one Chinese character in it, its text takes twice this, and what is parsed from that as much again. */
export const MAX_HAR_BYTES = 200_000_000;
/** Of one request's or reply's headers, cookies or form fields. */
const MAX_PAIRS = 100_000;

/** Browsers leave out, or write null for, whatever a blocked or cancelled request did not get to. */
const anyText = z.string().catch('');
const optionalText = z.string().optional().catch(undefined);
const pairs = z
  .array(z.unknown())
  .max(MAX_PAIRS)
  .pipe(z.array(z.object({ name: anyText, value: anyText })))
  .default([]);

/** The parts of HAR 1.2 that Siku reads. Whatever else a browser adds is dropped, since it cannot be vouched for. */
const entrySchema = z.object({
  startedDateTime: anyText,
  _resourceType: optionalText,
  request: z.object({
    method: z.string(),
    url: z.string(),
    headers: pairs,
    cookies: pairs,
    postData: z
      .object({
        mimeType: anyText,
        text: optionalText,
        params: pairs.optional(),
        // HAR has no field for a binary request.
        _encoding: z.string().optional(),
      })
      .optional(),
  }),
  response: z.object({
    /** 0 for a request that got no answer. */
    status: z.int().catch(0),
    headers: pairs,
    cookies: pairs,
    content: z.object({ mimeType: anyText, text: optionalText, encoding: optionalText }).default({ mimeType: '' }),
    _error: optionalText,
  }),
});
const harSchema = z.object({ log: z.object({ entries: z.array(z.unknown()) }) });

export type Entry = z.infer<typeof entrySchema>;
export type Header = Entry['request']['headers'][number];
export type Content = Entry['response']['content'];

/** A browser caches these, so a recording has each once, however many pages use it. */
export const STATIC_TYPES = ['script', 'stylesheet'];

export const headerOf = (headers: Header[], wanted: string): string | undefined =>
  headers.find(({ name }) => name.toLowerCase() === wanted)?.value;

export const headerList = (headers: Record<string, string> = {}): Header[] =>
  Object.entries(headers).map(([name, value]) => ({ name, value }));

/** The web requests in a HAR. */
function parseHar(text: string, name: string): Entry[] {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    throw new InputError(`${name} is not a whole HAR file: its JSON is damaged or cut short.`);
  }
  const shaped = <Shape extends z.ZodType>(shape: Shape, value: unknown, ...place: PropertyKey[]): z.output<Shape> => {
    const { data, error } = shape.safeParse(value);
    if (!error) return data;
    const [issue] = error.issues;
    const path = [...place, ...(issue?.path ?? [])].join('.');
    if (issue?.code === 'too_big') throw new InputError(`${name}: ${path} has more than the limit of ${MAX_PAIRS}.`);
    throw new InputError(`${name} is not a HAR file: ${path} is missing or wrong.`);
  };
  // One at a time, since zod would keep a report on every faulty entry.
  return shaped(harSchema, data)
    .log.entries.map((entry, at) => shaped(entrySchema, entry, 'log', 'entries', at))
    .filter(({ request }) => /^https?:/.test(request.url) && URL.canParse(request.url));
}

export async function readHar(path: string): Promise<Entry[]> {
  return parseHar(await readText(path, MAX_HAR_BYTES), path);
}

function standardEntry({ request, response, ...rest }: Entry): object {
  const unknown = { httpVersion: 'HTTP/1.1', headersSize: -1, bodySize: -1 };
  const queryString = [...(URL.parse(request.url)?.searchParams ?? [])].map(([name, value]) => ({ name, value }));
  const { text, encoding } = response.content;
  const content = { ...response.content, size: Buffer.byteLength(text ?? '', encoding ? 'base64' : 'utf8') };
  return {
    ...rest,
    time: 0,
    request: { ...request, queryString, ...unknown },
    response: {
      ...response,
      statusText: '',
      content,
      redirectURL: headerOf(response.headers, 'location') ?? '',
      ...unknown,
    },
    cache: {},
    timings: { send: 0, wait: 0, receive: 0 },
  };
}

export function harText(entries: Entry[], comment?: string): string {
  const log = {
    version: '1.2',
    creator: { name: 'Siku', version: VERSION },
    comment,
    entries: entries.map(standardEntry),
  };
  return `${JSON.stringify({ log }, null, 1)}\n`;
}

const MAX_PAGE_BYTES = 20_000_000;

async function beginsAsHar(path: string): Promise<boolean> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(100)).finally(() => file.close());
  return /^\s*\{\s*"log"\s*:\s*\{/.test(new TextDecoder().decode(buffer));
}

/** A file that a user saved from a browser: a HAR's entries, or the bytes of one page or reply. */
export async function readSaved(path: string): Promise<Entry[] | Buffer> {
  // A file that cannot be opened gets its message from the reader.
  const isHar = /\.har$/i.test(path) || (await beginsAsHar(path).catch(() => false));
  return isHar ? readHar(path) : readBytes(path, MAX_PAGE_BYTES);
}
