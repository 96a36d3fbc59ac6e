import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { Database } from '../../db/database.ts';
import { getPaper } from '../../db/papers/read.ts';
import { InputError } from '../errors.ts';
import type { Paper } from '../paper/record.ts';
import { type Message, say } from '../words/message.ts';

/** A request that is turned down with a status of its own. Any other `InputError` is a 400. */
export class Refusal extends InputError {
  override readonly status: ContentfulStatusCode;

  constructor(status: ContentfulStatusCode, said: Message | string) {
    super(said);
    this.status = status;
  }
}

/** Turns down work on more things than the server can go through while others wait. */
export function refuseOver(count: number, limit: number, code: `tooManyTo${'Analyse' | 'Screen' | 'Download'}`): void {
  if (count > limit) throw new Refusal(413, say(code, { count, limit }));
}

export async function existingPaper(db: Database, id: number): Promise<Paper> {
  const paper = await getPaper(db, id);
  if (!paper) throw new Refusal(404, say('noSuchPaper', { id }));
  return paper;
}
