import { tell } from '../../output/terminal.ts';

const SHORTFALLS_SHOWN = 8;

/** Warns that an export is not whole. */
export function tellShortfalls(shortfalls: string[]): void {
  if (shortfalls.length === 0) return;
  const more = shortfalls.length > SHORTFALLS_SHOWN ? [`And ${shortfalls.length - SHORTFALLS_SHOWN} more.`] : [];
  tell(
    [
      'This export is incomplete, as it draws on partial or limited runs:',
      ...shortfalls.slice(0, SHORTFALLS_SHOWN),
      ...more,
    ].join('\n  '),
  );
}
