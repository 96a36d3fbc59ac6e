import type { JSX } from 'preact';
import type { ListingState } from '../../../../db/schema/runs.ts';
import type { RunReport } from '../../../run/events.ts';
import { say, type Value } from '../../../words/message.ts';
import { worded } from '../shell/translated.ts';

/** Any other state is a warning. */
const TONES: Record<string, string> = {
  complete: 'good',
  running: '',
  imported: '',
  done: '',
  limit: '',
  pending: '',
  skipped: '',
};

/** The terminal has a state in the middle of a line, and the page by itself. */
export const capitalized = (said: Value): string => worded(said).replace(/^./, (first) => first.toUpperCase());

export function RunState({ report }: { report: Pick<RunReport, 'kind' | 'state' | 'complete'> }): JSX.Element {
  // Files that were read whole may still hold less than their search found, so an import is never called complete.
  const done = report.kind === 'import' ? 'imported' : report.complete ? 'complete' : 'done';
  const state = report.state === 'done' ? done : report.state;
  return <span class={`tag ${TONES[state] ?? 'warn'}`}>{capitalized(say(`run.${state}`))}</span>;
}

export function SourceState({ state }: { state: ListingState }): JSX.Element {
  return <span class={`tag ${TONES[state] ?? 'warn'}`}>{capitalized(say(`state.${state}`))}</span>;
}
