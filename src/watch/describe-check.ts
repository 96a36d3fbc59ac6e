import type { Check } from '../../db/watches/checks.ts';
import { type Message, say, type Value } from '../words/message.ts';
import type { WatchSummary } from './summarize-watch.ts';

/** A check in one line. Only one that completed can say "nothing new". */
export function headlineOf({ state, papers, sources }: Check): Message {
  if (state === 'running') return say('checkRunning');
  const found = papers > 0 ? say('checkFound', { papers }) : say('checkFoundNothing');
  const states = Object.entries(sources).flatMap(([source, { state }]) =>
    state === 'complete' ? [] : say('ofSource', { source, said: say(`state.${state}`) }),
  );
  const verdict = { complete: found, partial: say('checkIncomplete'), failed: say('checkFailed') }[state];
  const headline = states.length > 0 ? say('checkWithStates', { headline: verdict, states }) : verdict;
  return state !== 'complete' && papers > 0 ? say('checkSoFar', { headline, found }) : headline;
}

/** Why a check, or a source of it, did not complete. */
export function troublesOf({ said, sources }: Check): Value[] {
  const reasons = Object.entries(sources).flatMap(([source, { reason, said = reason }]) =>
    said ? say('sourceStopped', { source, reason: said }) : [],
  );
  return said ? [said, ...reasons] : reasons;
}

export function backlogOf({ webhook }: WatchSummary): Message[] {
  if (!webhook?.waiting) return [];
  const { waiting: count, said: cause } = webhook;
  return [cause ? say('webhookBacklogWhy', { count, cause }) : say('webhookBacklog', { count })];
}
