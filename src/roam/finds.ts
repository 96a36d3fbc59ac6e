import type { Database } from '../../db/database.ts';
import { TaskList } from '../../db/runs/tasks.ts';

/** The link that led to a find. `from` is the paper or page that has it, and is absent at the start. */
export interface Via {
  kind: 'topic' | 'keyword' | 'author' | 'references' | 'start' | 'link';
  text: string;
  from?: { id?: number; url?: string; title?: string };
}

export interface Find {
  /** A paper's id, or a page's. */
  id: number;
  /** When it was found. */
  relevance: number;
  /** Links from the start. */
  depth: number;
  via: Via;
}

/** A run's finds are kept as finished tasks, in the order that they came. */
export const findTasks = (runId: number): TaskList<Find> => new TaskList(runId, 'find');
export async function findsOf(db: Database, runId: number): Promise<Find[]> {
  return (await findTasks(runId).list(db, 'done')).map(({ payload }) => payload);
}

export const findTask = (find: Find) => ({ key: String(find.id), source: '', priority: 0, payload: find });

/** How a find was reached, to follow "by". */
export function describeVia({ kind, text, from }: Via): string {
  const paper = `paper ${from?.id} (${from?.title})`;
  if (kind === 'topic') return `a search for ${text}`;
  if (kind === 'start') return 'starting there';
  if (kind === 'link') return `the link "${text}" on ${from?.url}`;
  return kind === 'references' ? `the references of ${paper}` : `the ${kind} ${text} of ${paper}`;
}
