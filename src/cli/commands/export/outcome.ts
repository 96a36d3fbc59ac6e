import { type Message, say } from '../../../words/message.ts';
import { tell, worded } from '../../output/terminal.ts';

const SHORTFALLS_SHOWN = 8;

/** Says what was written, and warns if it is not whole. */
export function tellExported(
  noun: 'papers' | 'pages',
  count: number,
  out: string | undefined,
  shortfalls: Message[],
): void {
  const what = say(`${noun}Counted`, { count });
  if (out !== undefined) tell(say('exportedTo', { what, out }));
  else if (count === 0) tell(say('exported', { what }));
  if (shortfalls.length === 0) return;
  const more = shortfalls.length - SHORTFALLS_SHOWN;
  const lines = [say('exportIncomplete'), ...shortfalls.slice(0, SHORTFALLS_SHOWN)];
  tell([...lines, ...(more > 0 ? [say('moreShortfalls', { count: more })] : [])].map(worded).join('\n  '));
}
