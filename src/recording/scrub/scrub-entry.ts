import { gzipSync } from 'node:zlib';
import type { Scrubber } from '../../scrub/scrubber.ts';
import { contentOf, unzipped } from '../har/content.ts';
import type { Entry, Header } from '../har/har.ts';

function scrubbedBody(scrubber: Scrubber, text: string, encoding: string | undefined): string {
  if (encoding !== 'base64') return scrubber.text(text);
  const bytes = Buffer.from(text, 'base64');
  const inner = unzipped(bytes);
  if (!inner) return scrubber.bytes(bytes).toString('base64');
  const { text: held, encoding: heldEncoding } = contentOf(inner, '');
  const scrubbed = scrubbedBody(scrubber, held ?? '', heldEncoding);
  return gzipSync(Buffer.from(scrubbed, heldEncoding ? 'base64' : 'utf8')).toString('base64');
}

/** The second step, on what `readEntry` gave: replaces every secret known by now. */
export function scrubEntry(scrubber: Scrubber, { request, response, ...rest }: Entry): Entry {
  const headers = (all: Header[]): Header[] => all.map(({ name, value }) => ({ name, value: scrubber.text(value) }));
  const { postData } = request;
  const { text, encoding } = response.content;
  return {
    ...rest,
    request: {
      ...request,
      url: scrubber.text(request.url),
      headers: headers(request.headers),
      postData: postData && { ...postData, text: scrubbedBody(scrubber, postData.text ?? '', postData._encoding) },
    },
    response: {
      ...response,
      headers: headers(response.headers),
      content: { ...response.content, text: text ? scrubbedBody(scrubber, text, encoding) : undefined },
      _error: response._error ? scrubber.text(response._error) : undefined,
    },
  };
}
