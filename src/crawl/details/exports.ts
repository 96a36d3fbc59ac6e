import { chunks } from '../../../db/chunks.ts';
import type { Exported, Source } from '../../../scrapers/contract.ts';
import { notice } from '../../access/context.ts';
import { Halt } from '../../access/recover.ts';
import { PushBackError, RetryError, SkipItemError } from '../../errors.ts';
import { FIELDS } from '../../paper/fields.ts';
import { type Message, say } from '../../words/message.ts';
import type { Labels } from '../../words/template.ts';
import type { KeyedHit } from '../blank-fields.ts';
import type { SourceContext } from '../run-sources.ts';
import { storeDetail } from '../store-hits.ts';
import type { Queued } from './details.ts';

type SiteExport = NonNullable<Source['export']>;

export const lackedFields = ({ lacks }: SiteExport): Labels[] =>
  lacks.map((name) => ({ en: FIELDS[name].en.toLowerCase(), zh: FIELDS[name].zh }));

/**
 * One source's use of its site's export, in place of detail pages. A batch is a fixed share of a list page, whichever
 * of its rows still need a record, so that a replay asks for just what its recording holds.
 */
export class Exports {
  readonly #site: SiteExport;
  readonly #isWanted: boolean;
  /** By the key of each of its rows. They are not stored: a resumed run lists again, since the ids expire. */
  readonly #batches = new Map<string, KeyedHit[]>();
  readonly #tried = new Set<string>();
  #isGivenUp = false;
  #wasOffered = false;

  constructor(site: SiteExport, isWanted: boolean) {
    this.#site = site;
    this.#isWanted = isWanted;
  }

  noteListed(rows: KeyedHit[]): void {
    const exportable = rows.filter(({ hit }) => this.#isWanted && hit.link?.exportId);
    for (const batch of chunks(exportable, this.#site.records))
      for (const { key } of batch) this.#batches.set(key, batch);
  }

  /** Whether a task is to be tried by export. A replay may meet the batches in another order than its recording did. */
  covers({ recording }: SourceContext, { key }: Queued): boolean {
    return this.#batches.has(key) && !this.#tried.has(key) && (recording?.replay?.wasExported(key) ?? !this.#isGivenUp);
  }

  /** Exports a task's batch on a turn that is already paid, and gives how many tasks that ended. The rest stay queued. */
  async fetch(context: SourceContext, { key, source }: Queued): Promise<number> {
    const { details, lane, recording } = context;
    const batch = this.#batches.get(key) ?? [];
    const open = new Map(details.tasksOf(source).map((task) => [task.key, task]));
    for (const row of batch) {
      this.#batches.delete(row.key);
      this.#tried.add(row.key);
      if (open.has(row.key)) recording?.listener.exportTried?.(row.key);
    }
    const { records } = await this.#ask(context, batch);
    let ended = 0;
    for (const [at, { key: own, hit }] of batch.entries()) {
      const [task, record] = [open.get(own), records[at]];
      if (!task || !record) continue;
      await storeDetail(context, task, { ...hit, record }, 'export');
      ended += 1;
    }
    if (ended > 0) lane.succeeded();
    return ended;
  }

  /** No trouble of the export's is retried or taken to the user. Only a site that pushes back is still obeyed. */
  async #ask(context: SourceContext, batch: KeyedHit[]): Promise<Exported> {
    const { lane } = context;
    const driver = await lane.open(1);
    try {
      const exported = await driver.call(async (controller) => controller.exported?.(batch.map(({ hit }) => hit)));
      if (exported?.refusal) this.#giveUp(context, exported.refusal);
      await (exported?.refusal ? lane.discard(driver) : lane.release(driver));
      return exported ?? { records: [] };
    } catch (error) {
      await lane.discard(driver);
      if (!(error instanceof RetryError || error instanceof SkipItemError || error instanceof PushBackError))
        throw error;
      this.#giveUp(context, error.said);
      if (error instanceof PushBackError) throw error;
      return { records: [] };
    }
  }

  #giveUp({ emit, lane }: SourceContext, cause: Message | string): void {
    if (!this.#isGivenUp) emit(notice(say('exportGivenUp', { cause }), lane.source.name));
    this.#isGivenUp = true;
  }

  get #offer(): Message {
    return say('offerExport', { records: this.#site.records, fields: lackedFields(this.#site) });
  }

  /** Tells the user of the export, once, if today's budget has fewer than `needed` requests left. */
  offerIfShort({ emit, lane }: SourceContext, needed: number): void {
    const left = lane.pace.requestsLeft;
    if (this.#isWanted || this.#wasOffered || needed <= left) return;
    this.#wasOffered = true;
    emit(notice(say('budgetTooSmall', { needed, left, offer: this.#offer }), lane.source.name));
  }

  /** The same offer, in the reason of a source that has spent its budget. */
  withOffer(halt: Halt): Halt {
    if (this.#isWanted || halt.state !== 'budget') return halt;
    return new Halt('budget', say('budgetSpentWithOffer', { cause: halt.said, offer: this.#offer }));
  }
}
