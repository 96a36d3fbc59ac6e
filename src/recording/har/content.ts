import { gunzipSync } from 'node:zlib';
import { getEncoding } from 'encoding-sniffer';
import iconv from 'iconv-lite';
import type { HttpRequest } from '../../access/transport.ts';
import { type Content, type Entry, headerList, headerOf } from './har.ts';

const MAX_UNZIPPED_BYTES = 50_000_000;
const TEXT_TYPE = /^text\/|json|xml|script|urlencoded/i;
const charsetOf = (mimeType: string): string | undefined => /charset="?([\w-]+)/i.exec(mimeType)?.[1];

/** A body as HAR keeps it: text decoded, with any other encoding than UTF-8 named in its type; the rest in base64. */
export function contentOf(body: Buffer, mimeType: string): Content {
  const label = charsetOf(mimeType);
  // Only a page can name its encoding in its own text.
  const start = /html|xml/i.test(mimeType) ? body : body.subarray(0, 3);
  const charset = getEncoding(start, { transportLayerEncodingLabel: label, defaultEncoding: 'UTF-8' });
  const text = iconv.encodingExists(charset) ? iconv.decode(body, charset, { stripBOM: false }) : '\0';
  const isText = !text.includes('\0') && (TEXT_TYPE.test(mimeType) || !/[\0-\b\ufffd]/.test(text));
  // Text in an encoding that nothing names is kept as bytes, which a browser reads as it did before.
  if (!isText || (!label && text.includes('\ufffd')))
    return { mimeType, text: body.toString('base64'), encoding: 'base64' };
  return { mimeType: label || charset === 'UTF-8' ? mimeType : `${mimeType}; charset=${charset}`, text };
}

/** The bytes that the site sent. */
export function bodyOf({ mimeType, text, encoding }: Content): Buffer {
  if (encoding === 'base64') return Buffer.from(text ?? '', 'base64');
  const charset = charsetOf(mimeType) ?? '';
  return iconv.encodingExists(charset) ? iconv.encode(text ?? '', charset) : Buffer.from(text ?? '');
}

/** A body as a parser is given it: a page in UTF-8 that says so, whatever it was sent in. */
export function readableBodyOf(content: Content): Buffer {
  if (content.encoding === 'base64') return bodyOf(content);
  const text = content.text ?? '';
  return Buffer.from(isPage(content) ? `\ufeff${text.replace(/^\ufeff/, '')}` : text);
}

/** Undefined for what is not gzip. What cannot be unzipped cannot be vouched for, and is empty. */
export function unzipped(bytes: Buffer): Buffer | undefined {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return undefined;
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_UNZIPPED_BYTES });
  } catch {
    return Buffer.alloc(0);
  }
}

export function isPage({ mimeType, text, encoding }: Content): boolean {
  if (encoding === 'base64' || /^\s*[{[]/.test(text ?? '')) return false;
  return /html/i.test(mimeType) || (!/xml|script|css/i.test(mimeType) && /^\s*<(?!\?xml)/.test(text ?? ''));
}

export function postDataOf(body: Buffer | undefined, mimeType = ''): Entry['request']['postData'] {
  if (!body?.length) return undefined;
  const { text, encoding } = contentOf(body, mimeType.replace(/;\s*charset=.*/i, ''));
  return { mimeType, text: text ?? '', _encoding: encoding };
}

export function postedBodyOf({ postData }: Entry['request']): Buffer {
  const { text, params = [], _encoding } = postData ?? {};
  const form = (): string => params.map(({ name, value }) => `${name}=${value}`).join('&');
  return Buffer.from(text || form(), _encoding === 'base64' ? 'base64' : 'utf8');
}

const OPAQUE_TYPE = /^(image|audio|video|font)\/|pdf|msword|officedocument|[/+-]zip|caj|font/i;
/** Sites send downloads under any type: PDF, CNKI's three kinds of CAJ, zip, RAR, old Office, and pictures. */
const OPAQUE_START = /^(%PDF-|CAJ\W|HN\W|KDH |PK\W\W|Rar!|\xd0\xcf.\xe0|\x89PNG|\xff\xd8\xff|GIF8|RIFF)/;

/** Pictures and documents cannot be searched for secrets, and may be a full text. */
export function isOpaque({ mimeType, text, encoding }: Content): boolean {
  const start = encoding ? bodyOf({ mimeType, text: text?.slice(0, 12), encoding }).toString('latin1') : (text ?? '');
  return OPAQUE_TYPE.test(mimeType) || (encoding ? OPAQUE_START.test(start) : start.startsWith('%PDF-'));
}

/** A request as HAR keeps it. */
export function harRequestOf({
  url,
  method = 'GET',
  headers,
  body = '',
}: Omit<HttpRequest, 'body'> & { body?: string | Buffer }): Entry['request'] {
  const list = headerList(headers);
  const postData = postDataOf(Buffer.from(body), headerOf(list, 'content-type'));
  return { method: method.toUpperCase(), url, headers: list, cookies: [], postData };
}
