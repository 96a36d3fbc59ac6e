import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { Database } from '../../db/database.ts';
import { getPaper } from '../../db/papers/read.ts';
import { InputError } from '../errors.ts';
import type { Paper } from '../paper/record.ts';
import type { Message } from '../words/message.ts';
import { figure } from '../words/template.ts';

/** A request that is turned down with a status of its own. Any other `InputError` is a 400. */
export class Refusal extends InputError {
  override readonly status: ContentfulStatusCode;

  constructor(status: ContentfulStatusCode, said: Message | string) {
    super(said);
    this.status = status;
  }
}

/** Turns down work on more things than the server can go through while others wait. */
export function refuseOver(count: number, limit: number, things: string, advice: string): void {
  if (count <= limit) return;
  throw new Refusal(413, `These are ${figure(count)} ${things}, and the limit here is ${figure(limit)}; ${advice}.`);
}

export async function existingPaper(db: Database, id: number): Promise<Paper> {
  const paper = await getPaper(db, id);
  if (!paper) throw new Refusal(404, `There is no paper ${id} in this library.`);
  return paper;
}
