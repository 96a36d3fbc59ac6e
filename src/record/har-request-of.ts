import type { HttpRequest } from '../access/transport.ts';
import { postDataOf } from './content.ts';
import { type Entry, headerList, headerOf } from './har.ts';

/** A request that was made without a browser, as HAR keeps it. */
export function harRequestOf({ url, method = 'GET', headers, body = '' }: HttpRequest): Entry['request'] {
  const list = headerList(headers);
  const postData = postDataOf(Buffer.from(body), headerOf(list, 'content-type'));
  return { method: method.toUpperCase(), url, headers: list, cookies: [], postData };
}
