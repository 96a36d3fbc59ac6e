import { closest, distance } from 'fastest-levenshtein';
import { z } from 'zod';
import { messageOf } from '../../src/errors.ts';
import { loadPage } from '../kit/text/load-page.ts';

const MAX_CHARACTERS = 1000;

export const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);

/** Zod's option for a key that must be there. `what` says what to put. */
export const expecting = (what: string) => ({
  error: ({ input }: { input?: unknown }) => (input === undefined ? `missing; give ${what}` : `expected ${what}`),
});

export const text = (what: string) =>
  z
    .string(expecting(what))
    .max(MAX_CHARACTERS, { error: `longer than the limit of ${MAX_CHARACTERS} characters`, abort: true })
    .regex(/\S/, { error: `empty; give ${what}`, abort: true });

export function suggestion(word: string, known: string[]): string {
  const plain = (name: string): string => name.slice(0, 50).toLowerCase().replace(/[-_]/g, '');
  const nearest = closest(plain(word), known.map(plain));
  if (distance(plain(word), nearest) > Math.min(2, nearest.length / 3)) return `use one of ${known.join(', ')}`;
  return `did you mean "${known.find((name) => plain(name) === nearest)}"?`;
}

/** A TOML table. An unknown key is reported before the missing one that it was meant to be. */
export function table<Shape extends z.ZodRawShape>(shape: Shape, what = 'a table') {
  return z.preprocess(
    (value, context) => {
      for (const key of isTable(value) ? Object.keys(value) : []) {
        if (Object.hasOwn(shape, key)) continue;
        const message = `unknown key (${suggestion(key, Object.keys(shape))})`;
        context.addIssue({ code: 'custom', path: [key], message });
      }
      return value;
    },
    z.object(shape, expecting(what)),
  );
}

/** Checks a value by a schema that is chosen on seeing it. A union would report only "invalid input". */
export function chosen<Output>(choose: (value: unknown) => z.ZodType<Output>) {
  return z.unknown().transform((value, context): Output => {
    const result = choose(value).safeParse(value);
    for (const { path, message } of result.error?.issues ?? []) context.addIssue({ code: 'custom', path, message });
    return result.success ? result.data : z.NEVER;
  });
}

function selectorFault(selector: string): string | undefined {
  if (/^\s*(?:\(?\.?\/|xpath=)/.test(selector)) return 'XPath is not read';
  if (/::?(?:text|attr)\b|\/?@\w+$/.test(selector)) return 'for an attribute, write { css = "a", attribute = "href" }';
  if (selector.includes(':has-text(')) return 'write :contains("…") for :has-text("…")';
  if (/[>+~,]\s*$/.test(selector)) return 'it ends too soon';
  try {
    loadPage('<p>').root().find(selector);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

export const cssSelector = text('a CSS selector in quotes').superRefine((selector, context) => {
  const fault = selectorFault(selector);
  if (fault) context.addIssue({ code: 'custom', message: `"${selector}" is not a CSS selector (${fault})` });
});
