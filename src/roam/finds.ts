import type { Database } from '../../db/database.ts';
import { TaskList } from '../../db/runs/tasks.ts';
import type { Message } from '../words/message.ts';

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
export function describeVia({ kind, text, from }: Via): Message {
  return { code: `via.${kind}`, values: { text, ...from } };
}
