import { contentOf, postDataOf } from '../../src/recording/har/content.ts';
import { headerList } from '../../src/recording/har/har.ts';

/** A HAR entry as Chrome's DevTools writes one. */
export function entry(
  url,
  { sent, sentType, body = '', type = 'text/html', headers, replyHeaders, status = 200 } = {},
) {
  return {
    startedDateTime: new Date().toISOString(),
    request: {
      method: sent ? 'POST' : 'GET',
      url,
      headers: headerList(headers),
      cookies: [],
      postData: sent && postDataOf(Buffer.from(sent), sentType ?? 'application/x-www-form-urlencoded'),
    },
    response: { status, headers: headerList(replyHeaders), cookies: [], content: contentOf(Buffer.from(body), type) },
  };
}

export const harOf = (entries) => JSON.stringify({ log: { version: '1.2', entries } });

/** A gRPC-web frame of one message, whose fields 1, 2, … are short texts or small numbers. */
export function frame(...values) {
  const fields = values.map((value, at) =>
    typeof value === 'number'
      ? Buffer.from([(at + 1) << 3, value])
      : Buffer.concat([Buffer.from([((at + 1) << 3) | 2, Buffer.byteLength(value)]), Buffer.from(value)]),
  );
  const message = Buffer.concat(fields);
  return Buffer.concat([Buffer.from([0, 0, 0, 0, message.length]), message]);
}
