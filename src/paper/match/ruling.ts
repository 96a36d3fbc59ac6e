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
  reason: string;
}

export const same = (reason: string): Ruling => ({ verdict: 'same', conflict: false, reason });
export const unproven = (reason: string): Ruling => ({ verdict: 'doubt', conflict: false, reason });
export const disputed = (reason: string): Ruling => ({ verdict: 'doubt', conflict: true, reason });
export const DIFFERENT: Ruling = { verdict: 'unrelated', conflict: true, reason: '' };
export const UNRELATED: Ruling = { verdict: 'unrelated', conflict: false, reason: '' };
