import { createHash } from 'node:crypto';
import { type Fault, type FaultKind, type RequestKind, STRIKES } from './faults.ts';

/** Numbers from 0 up to 1, in an order that the seed fixes. */
export function seededRandom(seed: number | string): () => number {
  let drawn = 0;
  return () => createHash('sha256').update(`${seed} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
}

interface Armed {
  fault: Fault;
  /** Its place among all the faults ever armed here. A pass is good for the walls armed before it was given. */
  serial: number;
  seen: number;
  struck: number;
  random: () => number;
}

export type Wall = 'challenge' | 'login';
export const isWall = (kind: string): kind is Wall => kind === 'challenge' || kind === 'login';

/** The faults that are switched on at one stand-in, and whose turn it is. */
export class Switchboard {
  #armed: Armed[] = [];
  latestSerial = 0;

  add(fault: Fault): void {
    const random = seededRandom(`${fault.kind} ${fault.seed ?? 1}`);
    this.#armed.push({ fault, serial: ++this.latestSerial, seen: 0, struck: 0, random });
  }

  clear(kind?: FaultKind): void {
    this.#armed = this.#armed.filter(({ fault }) => kind !== undefined && fault.kind !== kind);
  }

  latest(kind: FaultKind): Fault | undefined {
    return this.#armed.findLast(({ fault }) => fault.kind === kind)?.fault;
  }

  /** The one fault, if any, that strikes this request. `passOf` gives the serial of the visitor's pass. */
  strike(request: RequestKind, passOf: (wall: Wall) => number): Fault | undefined {
    return this.#armed.find((armed) => {
      const { kind, on = STRIKES[kind], after = 0, count = Infinity, rate = 1, ms } = armed.fault;
      const isLinkLifetime = kind === 'expire' && ms !== undefined;
      if (isLinkLifetime || armed.struck >= count || (isWall(kind) && passOf(kind) >= armed.serial)) return false;
      // Once a wall has gone up, it stands before every page until it is passed.
      const standing = isWall(kind) && armed.struck > 0;
      if (!standing && (!(on as RequestKind[]).includes(request) || armed.seen++ < after || armed.random() >= rate))
        return false;
      armed.struck++;
      return true;
    })?.fault;
  }
}
