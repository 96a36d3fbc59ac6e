import { RE2JS } from 're2js';
import { z } from 'zod';
import { messageOf } from '../../src/errors.ts';
import { stepsOf } from './json-path.ts';
import { chosen, cssSelector, expecting, table, text } from './schema-parts.ts';
import { VALUE_TYPES } from './typed-value.ts';

export type Format = 'html' | 'json';

const MAX_FALLBACKS = 10;
const MAX_PATTERN_STEPS = 5000;

export const jsonPath = text('a JSON path in quotes').refine(stepsOf, {
  error: ({ input }) => `"${input}" is not a JSON path such as data.items[0].name; for CSS, set format = "html"`,
});

/** RE2 matches in time linear in the text, so no pattern can run away on what a site sends. */
const pattern = text("a regular expression in 'single quotes'").transform((source, context) => {
  try {
    const compiled = RE2JS.compile(source, RE2JS.DOTALL);
    if (compiled.programSize() <= MAX_PATTERN_STEPS) return compiled;
    context.addIssue({ code: 'custom', message: 'it repeats too much; write + or * for large counts' });
  } catch (error) {
    const lacks = /\(\?<?[=!]|\\[1-9]/.test(source) ? '; look-around and back-references are not supported' : '';
    context.addIssue({ code: 'custom', message: messageOf(error) + lacks });
  }
  return z.NEVER;
});

const ruleSchema = table(
  {
    css: cssSelector.optional(),
    attribute: text("an attribute's name").optional(),
    omit: cssSelector.optional(),
    json: jsonPath.optional(),
    value: text('a text').optional(),
    list: z.boolean(expecting('true or false')).optional(),
    split: z.string(expecting('a separator in quotes')).min(1).optional(),
    pattern: pattern.optional(),
    template: text('a text').includes('{}', { error: 'it needs {} where the value goes' }).optional(),
    type: z.enum(VALUE_TYPES, expecting('"number", "date" or "url"')).optional(),
    decimal: z.enum(['.', ','], expecting('"." or ","')).optional(),
    order: z.enum(['dmy', 'mdy'], expecting('"dmy" or "mdy"')).optional(),
    required: z.boolean(expecting('true or false')).optional(),
  },
  'a selector in quotes, or a table such as { css = "a", attribute = "href" }',
)
  .refine(({ type, decimal }) => !decimal || type === 'number', {
    path: ['decimal'],
    error: 'it needs type = "number"',
  })
  .refine(({ type, order }) => !order || type === 'date', { path: ['order'], error: 'it needs type = "date"' });

/** One way to a value. */
export type Rule = z.output<typeof ruleSchema>;
/** Rules, of which the first that gives anything is used. */
export type Field = Rule[];

function ruleIn(format: Format): z.ZodType<Rule> {
  return chosen((value): z.ZodType<Rule> => {
    if (typeof value === 'string')
      return format === 'json' ? jsonPath.transform((json) => ({ json })) : cssSelector.transform((css) => ({ css }));
    return ruleSchema.refine(({ css, attribute, omit }) => format === 'html' || !(css ?? attribute ?? omit), {
      error: 'the reply is read as JSON, so give json = "a.path"; for a reply in HTML, set format = "html"',
    });
  });
}

export function fieldSchema(format: Format): z.ZodType<Field> {
  const rule = ruleIn(format);
  return chosen((value) =>
    Array.isArray(value) ? z.array(rule).min(1).max(MAX_FALLBACKS) : rule.transform((only) => [only]),
  );
}
