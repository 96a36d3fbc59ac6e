import type { Code, Message } from '../../words/message.ts';
/** How two records compare on one field. `unknown`: one lacks it, or the values cannot be compared. */
export type Agreement = 'same' | 'differ' | 'unknown';

export function agreementOf<Value>(a: Value | undefined, b: Value | undefined): Agreement {
  if (!a || !b) return 'unknown';
  return a === b ? 'same' : 'differ';
}

export interface Ruling {
  /** A `doubt` stays two papers, and waits for the user. */
  verdict: 'same' | 'doubt' | 'unrelated';
  /** Something speaks against them, so no third record may join them. Evidence that is merely lacking does not. */
  conflict: boolean;
  /** A doubt's is shown to the user. A match's only names the rule that made it. */
  reason: Message | string;
}

/** The code of the words for what tells two records apart, which end a sentence such as "same DOI, but …". */
export type Difference = Code;

export const same = (reason: string): Ruling => ({ verdict: 'same', conflict: false, reason });
export const unproven = (reason: Message): Ruling => ({ verdict: 'doubt', conflict: false, reason });
export const disputed = (reason: Message): Ruling => ({ verdict: 'doubt', conflict: true, reason });
export const DIFFERENT: Ruling = { verdict: 'unrelated', conflict: true, reason: '' };
export const UNRELATED: Ruling = { verdict: 'unrelated', conflict: false, reason: '' };
