import type { Hit } from '../../scrapers/contract.ts';
import { type Message, say } from '../words/message.ts';

/** A hit, and the key that it is stored under. */
export interface KeyedHit {
  key: string;
  hit: Hit;
}

export type Depth = 'list' | 'detail';

/**
 * The fields that one source has left blank in every row, or on every detail page, of a run. A field that some hit has
 * is really absent from the others. One that no hit has more likely has a selector that no longer matches.
 */
export class BlankFields {
  readonly #names: Partial<Record<Depth, string[]>> = {};

  readonly #withStoredValues: Record<Depth, KeyedHit[]> = { list: [], detail: [] };

  /** Gives the hits that kept stored values, once one of their blanks has proved to be real. */
  note(depth: Depth, hits: KeyedHit[]): KeyedHit[] {
    const before = this.at(depth).length;
    for (const { blank = [] } of hits.map(({ hit }) => hit))
      this.#names[depth] = (this.#names[depth] ?? blank).filter((name) => blank.includes(name));
    return this.at(depth).length < before ? this.#withStoredValues[depth].splice(0) : [];
  }

  /** For a hit that has kept stored values in place of its blanks. */
  keptStoredValues(depth: Depth, hit: KeyedHit): void {
    this.#withStoredValues[depth].push(hit);
  }

  at(depth: Depth): string[] {
    return this.#names[depth] ?? [];
  }

  get warnings(): Message[] {
    const ofRows = this.at('list');
    const ofDetails = this.at('detail').filter((name) => !ofRows.includes(name));
    const warn = (where: Message, fields: string[]) =>
      fields.length > 0 ? [say('fieldsBlank', { where, fields })] : [];
    return [...warn(say('inEveryRow'), ofRows), ...warn(say('onEveryDetailPage'), ofDetails)];
  }
}
