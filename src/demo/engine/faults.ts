import { createHash } from 'node:crypto';
import { z } from 'zod';
import { InputError } from '../../errors.ts';
import { SITE_NAMES, type SiteName } from '../papers/paper.ts';

/**
 * `form` is a page that holds no results as served, `search` the first page of results, `page` a later one, and `gate`
 * a challenge or login page.
 */
export type RequestKind = 'form' | 'search' | 'page' | 'detail' | 'export' | 'gate' | 'asset';

const DATA: RequestKind[] = ['search', 'page', 'detail', 'export'];

/** Each fault, and the requests that it strikes unless told otherwise. */
const STRIKES = {
  challenge: ['form', ...DATA],
  login: ['form', ...DATA],
  throttle: ['search', 'page'],
  '429': DATA,
  '503': DATA,
  headless: ['form', ...DATA],
  stall: DATA,
  cut: DATA,
  layout: DATA,
  expire: ['detail'],
  shift: ['page'],
  repeat: ['page'],
  oversea: [],
  proxy: [],
  expert: [],
  nofacet: [],
  unticked: [],
  noexport: ['export'],
  exportlogin: ['export'],
  fewer: ['export'],
  mistyped: ['export'],
  clipped: ['export'],
  late: [],
  pager: [],
} satisfies Record<string, RequestKind[]>;

export type FaultKind = keyof typeof STRIKES;
const FAULT_KINDS = Object.keys(STRIKES) as FaultKind[];

export interface Fault {
  kind: FaultKind;
  /** The requests that it strikes. */
  on?: RequestKind[];
  /** Lets this many of them through first. */
  after?: number;
  /** Ends after striking this many. */
  count?: number;
  /** Strikes this share of them, from 0 to 1, in an order that `seed` fixes. */
  rate?: number;
  seed?: number;
  /** When a challenge or login page passes itself; a Retry-After; the length of a stall; the lifetime of a link; how late a list wakes. */
  ms?: number;
}

export type FaultsBySite = Partial<Record<SiteName, Fault[]>>;

/** Faults that only some of the real sites are known to have. */
const ONLY_ON: Partial<Record<FaultKind, SiteName[]>> = {
  login: ['cnki', 'cqvip', 'chaoxing'],
  expire: ['cnki', 'cqvip'],
  oversea: ['cnki'],
  proxy: ['cnki'],
  expert: ['cnki'],
  nofacet: ['cnki'],
  unticked: ['cnki'],
  noexport: ['cnki'],
  exportlogin: ['cnki'],
  fewer: ['cnki'],
  mistyped: ['cnki'],
  clipped: ['cnki'],
  late: ['cqvip'],
  pager: ['chaoxing'],
};

const whole = z
  .int('must be a whole number')
  .min(0, 'must not be negative')
  .max(2 ** 31 - 1, 'is too large')
  .optional();
const faultSchema = z.strictObject(
  {
    kind: z.enum(FAULT_KINDS, `must be one of ${FAULT_KINDS.join(', ')}`),
    on: z.array(z.enum(['form', ...DATA], 'must be form, search, page, detail or export')).optional(),
    after: whole,
    count: whole,
    rate: z.number('must be from 0 to 1').min(0, 'must be from 0 to 1').max(1, 'must be from 0 to 1').optional(),
    seed: z.int('must be a whole number').optional(),
    ms: whole,
  },
  'the settings are on, after, count, rate, seed and ms',
);

const isKnownOn = (site: SiteName, kind: string): boolean => ONLY_ON[kind as FaultKind]?.includes?.(site) ?? true;

export function checkFault(site: SiteName, fault: unknown, label = JSON.stringify(fault)): Fault {
  const parsed = faultSchema.safeParse(fault);
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    throw new InputError(`Bad fault ${label}: ${[issue?.path[0], issue?.message].filter(Boolean).join(' ')}.`);
  }
  const { kind } = parsed.data;
  if (!isKnownOn(site, kind))
    throw new InputError(`Bad fault ${label}: ${kind} is only for ${ONLY_ON[kind]?.join(', ')}.`);
  return parsed.data;
}

/**
 * Reads faults written as `SITE:KIND[=COUNT][,SETTING=VALUE]…`.
 * @example parseFaults(['cnki:challenge', 'wanfang:429=3', 'all:cut,rate=0.1,seed=7,on=page+detail'])
 */
export function parseFaults(specs: readonly string[]): FaultsBySite {
  const faults: FaultsBySite = {};
  for (const spec of specs) {
    const form = /^(\w+):(\w+)(?:=([^,=]+))?((?:,\w+=[^,=]+)*)$/.exec(spec.toLowerCase().replace(/\s/g, ''));
    if (!form) throw new InputError(`Bad fault "${spec}": write SITE:KIND, as in cnki:challenge or wanfang:429=3.`);
    const [, name, kind = '', count, rest = ''] = form;
    const sites = SITE_NAMES.filter((site) => site === name || (name === 'all' && isKnownOn(site, kind)));
    if (sites.length === 0)
      throw new InputError(`Bad fault "${spec}": the site must be ${SITE_NAMES.join(', ')} or all.`);
    const settings = `${count ? `,count=${count}` : ''}${rest}`
      .split(',')
      .slice(1)
      .map((setting) => {
        const [key, value = ''] = setting.split('=');
        return [key, key === 'on' ? value.split('+') : Number(value)];
      });
    for (const site of sites) {
      faults[site] = [
        ...(faults[site] ?? []),
        checkFault(site, { kind, ...Object.fromEntries(settings) }, `"${spec}"`),
      ];
    }
  }
  return faults;
}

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
