import { type Message, word } from './words/message.ts';

/** What logic may need to know of a failure, so that none reads its words. */
interface ErrorFacts extends ErrorOptions {
  /** The HTTP status that the site answered. */
  status?: number;
  /** Chromium's name for a failed request, such as `ERR_CERT_COMMON_NAME_INVALID`. */
  kind?: string;
}

/** An expected failure. It names the cause and the next step, and is shown without a stack. Exit 1. */
export class SikuError extends Error {
  override name = this.constructor.name;
  /** What `message` says in English, for an edge to word in the user's language. */
  readonly said: Message | string;
  readonly status: number | undefined;
  readonly kind: string | undefined;

  constructor(said: Message | string, facts?: ErrorFacts) {
    super(word(said), facts);
    this.said = said;
    this.status = facts?.status;
    this.kind = facts?.kind;
  }
}

/** Wrong usage or bad input: the user can mend it. Exit 2. */
export class InputError extends SikuError {}

/** The machine lacks something: a browser, a reachable database, disk space. Stops the whole command. */
export class SetupError extends SikuError {}

/** One request failed in a way that may pass. It is tried again, a few times. */
export class RetryError extends SikuError {}

/** The site asked for a slower pace. Waiting costs no retry, but repeated refusals start a cool-down. */
export class PushBackError extends SikuError {
  readonly retryAfterMs: number | undefined;

  constructor(said: Message | string, retryAfterMs?: number, facts?: ErrorFacts) {
    super(said, facts);
    this.retryAfterMs = retryAfterMs;
  }
}

/** One item cannot be had from this source. It is left to another holder, or counted as missing. */
export class SkipItemError extends SikuError {}

/** This source cannot go on in this run. The others do. */
export class StopSourceError extends SikuError {}

/** The source says that the user's allowance for the day is spent. The run can be resumed once it renews. */
export class BudgetError extends StopSourceError {}

/** The first line of a thrown value's message: Playwright appends a call log that users do not need. */
export function messageOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).split('\n', 1)[0] ?? '';
}

/** What a thrown value says, to keep or to put into another message. */
export const saidBy = (error: unknown): Message | string =>
  error instanceof SikuError ? error.said : messageOf(error);

export const statusOf = (error: unknown): number | undefined => (error instanceof SikuError ? error.status : undefined);

/** Playwright's errors give it only in their text. */
export const netErrorOf = (error: unknown): string | undefined =>
  error instanceof SikuError ? error.kind : /net::(\w+)/.exec(messageOf(error))?.[1];

/** A message that is about to be printed or stored may echo a URL with a password. */
export const withoutPasswords = (text: string): string =>
  text.replace(/(:\/\/[^\s:/@]*):\S*@/g, '$1:***@').replace(/\b(password|pwd)=[^\s&;]+/gi, '$1=***');
