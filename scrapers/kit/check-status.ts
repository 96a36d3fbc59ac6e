import { PushBackError, RetryError, SkipItemError } from '../../src/errors.ts';
import { say } from '../../src/words/message.ts';

/** A refusal that gives no time to come back, and so may be meant for this kind of browser rather than for its pace. */
export class ShutOutError extends PushBackError {}

/** `Retry-After` is a number of seconds or an HTTP date. */
function retryAfterMs(header: string | undefined): number | undefined {
  if (!header) return undefined;
  const waitMs = /^\s*\d+\s*$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(waitMs) ? undefined : Math.max(0, waitMs);
}

/** Throws the error that an HTTP status calls for. Look for the site's own challenge first: it may come with a 403. */
export function checkStatus(status: number, headers: Record<string, string>): void {
  if (status < 400) return;
  const said = say('httpStatus', { status });
  if ([403, 418].includes(status) && !headers['retry-after']) throw new ShutOutError(said, undefined, { status });
  // arXiv throttles with 406.
  if ([403, 406, 418, 429, 503].includes(status))
    throw new PushBackError(said, retryAfterMs(headers['retry-after']), { status });
  if (status === 404 || status === 410) throw new SkipItemError(said, { status });
  throw new RetryError(said, { status });
}
