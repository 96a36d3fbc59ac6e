import { RetryError, SkipItemError, StopSourceError } from '../../../src/errors.ts';
import { say } from '../../../src/words/message.ts';
import type { ApiVisit, Hit, Reading, Reply, Results, UnknownLayout } from '../../contract.ts';
import { checkStatus } from '../check-status.ts';
import { unknownLayout } from '../readings.ts';

const MAX_REASON_CHARACTERS = 270;
const QUERY_REFUSED = [400, 414, 422];

/** An API's error may repeat the address that it was asked at, key and all. */
function withoutSecrets(text: string, { apiKey, contact }: ApiVisit): string {
  const formEncoded = (secret: string): string => new URLSearchParams({ '': secret }).toString().slice(1);
  return [apiKey, contact]
    .flatMap((secret) => (secret ? [encodeURIComponent(formEncoded(secret)), formEncoded(secret), secret] : []))
    .reduce((rest, secret) => rest.replaceAll(secret, '***'), text);
}

/** What a parser gives for an API's own error message, whatever status it came with. */
export const errorReply = (message: string): UnknownLayout => unknownLayout(say('apiError', { error: message }));

export const keyRefused = (name: string): StopSourceError =>
  new StopSourceError(say('keyRefused', { name, variable: `SIKU_${name.toUpperCase()}_KEY` }));

/** What a reply holds. A failure is thrown as the error that tells the engine what to do, with the API's own words. */
export function readReply<Read extends Reading>(
  visit: ApiVisit,
  reply: Reply,
  read: (text: string) => Read,
  isRefused = QUERY_REFUSED.includes(reply.status),
): Exclude<Read, { state: 'unknown-layout' }> {
  if (!isRefused) checkStatus(reply.status, reply.headers);
  const reading: Reading = read(reply.text);
  if (reading.state !== 'unknown-layout' && !isRefused) return reading as Exclude<Read, { state: 'unknown-layout' }>;
  const said = reading.state === 'unknown-layout' ? reading.reason : say('apiGaveNoReason');
  const own = typeof said === 'object' && said.values?.error;
  const reason = own
    ? say('apiError', { error: withoutSecrets(String(own), visit).slice(0, MAX_REASON_CHARACTERS).replace(/\.$/, '') })
    : said;
  const { status } = reply;
  throw isRefused ? new SkipItemError(say('queryRefused', { status, reason }), { status }) : new RetryError(reason);
}

/** Siku asks for a few hundred, and no API gives more than this at once. */
const MAX_ROWS = 10_000;

/** A reply's rows as a page of results. Those that `read` makes nothing of are counted. */
export function resultsOf<Row>(rows: Row[], read: (row: Row) => Hit | undefined, total?: number): Results {
  if (rows.length > MAX_ROWS) throw new RetryError(say('replyRows', { limit: MAX_ROWS }));
  const hits = rows.flatMap((row) => read(row) ?? []);
  return { state: 'results', total, hits, unreadable: rows.length - hits.length || undefined };
}
