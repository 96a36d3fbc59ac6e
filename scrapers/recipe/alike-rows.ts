import type { Hit } from '../contract.ts';
import { digestOf } from './read-hit.ts';

export const keyOf = ({ id, record }: Hit): string => id ?? JSON.stringify(record);

/** A free-form row with neither an id nor a link. Two that say the same are still two, as two orders of one mug are. */
export const isNameless = ({ data, showsId, url }: Hit): boolean => Boolean(data) && !showsId && !url;

/** Gives an id of its own to each free-form row that has the title and link of an earlier one, and is another row. */
export class AlikeRows {
  /** By the id that they share: what each row said. */
  readonly #said = new Map<string, string[]>();
  /** A page that comes round again gets the ids that it had. */
  readonly #pages = new Map<string, Hit[]>();

  /** `hits`: the rows that a page has added to the list. */
  tellApart(hits: Hit[]): Hit[] {
    if (hits.every(({ data, showsId }) => !data || showsId)) return hits;
    const page = digestOf(hits);
    const named = this.#pages.get(page) ?? hits.map((hit) => this.#name(hit));
    this.#pages.set(page, named);
    return named;
  }

  #name(hit: Hit): Hit {
    if (hit.showsId) return hit;
    const said = this.#said.get(keyOf(hit)) ?? [];
    this.#said.set(keyOf(hit), said);
    const says = digestOf(hit.data);
    const known = isNameless(hit) ? -1 : said.indexOf(says);
    const place = known < 0 ? said.push(says) : known + 1;
    return place === 1 ? hit : { ...hit, id: `${hit.id}-${place}` };
  }
}
