import type { PaperScope } from '../../db/papers/read.ts';
import { readRunId } from './read-id.ts';

export const scopeOptions = {
  run: { type: 'string', array: true, requiresArg: true, describe: 'Only these runs: 3, or 3,5' },
  project: { type: 'string', requiresArg: true, describe: 'Only the runs filed under this project' },
} as const;

export function scopeOf({ run, project }: { run?: string[]; project?: string }): PaperScope {
  // PowerShell turns the commas of a list into spaces.
  const listed = run?.flatMap((list) =>
    list
      .normalize('NFKC')
      .trim()
      .split(/ *, *| +/),
  );
  return { runIds: listed?.map(readRunId), project };
}
