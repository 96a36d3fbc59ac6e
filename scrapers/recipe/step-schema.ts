import { z } from 'zod';
import { chosen, cssSelector, expecting, table, text } from './schema-parts.ts';

const ACTIONS = ['click', 'fill', 'select', 'wait'] as const;
const MAX_STEPS = 30;

/** It becomes part of a variable's name, in which `_` parts it from the host. */
const secretName = text('a name for the secret, such as "password"').regex(/^[a-z][a-z\d]{0,29}$/i, {
  error: 'name a secret with letters and digits only, such as "password"; its value goes in the environment',
});

export interface Step {
  action: (typeof ACTIONS)[number];
  css: string;
  value?: string;
  secret?: string;
  optional?: boolean;
}

const stepTable = table(
  {
    click: cssSelector.optional(),
    fill: cssSelector.optional(),
    select: cssSelector.optional(),
    wait: cssSelector.optional(),
    value: z.string(expecting('a text in quotes')).max(1000).optional(),
    secret: secretName.optional(),
    optional: z.boolean(expecting('true or false')).optional(),
  },
  'a step such as { click = "#accept" }',
);

function faultOf({ action, value, secret }: Step, takesSecrets: boolean): string | undefined {
  if (secret && !takesSecrets) return 'a secret is typed only in search.sign_in, which is never recorded';
  if (secret && (action !== 'fill' || value !== undefined)) return 'a secret is for fill, in place of a value';
  const needsValue = action === 'fill' || action === 'select';
  if (needsValue === (secret !== undefined || value !== undefined)) return undefined;
  return needsValue ? `${action} needs a value` : `${action} takes no value`;
}

export function stepsSchema({ takesSecrets }: { takesSecrets: boolean }): z.ZodType<Step[]> {
  const step = stepTable.transform(({ value, secret, optional, ...given }, context): Step => {
    const [action, another] = ACTIONS.filter((name) => given[name]);
    const read = action && !another && { action, css: given[action] as string, value, secret, optional };
    const fault = read ? faultOf(read, takesSecrets) : `give each step exactly one of ${ACTIONS.join(', ')}`;
    if (read && !fault) return read;
    context.addIssue({ code: 'custom', message: fault });
    return z.NEVER;
  });
  return z
    .array(step, expecting('a list of steps, such as [{ click = "#accept" }]'))
    .min(1, 'it is empty; add a step')
    .max(MAX_STEPS, `more than the limit of ${MAX_STEPS} steps`);
}

const line = text('a text').regex(/^[ -~]+$/, { error: 'a header holds one line of ASCII' });
const secretHeader = table(
  { secret: secretName, template: line.includes('{}', { error: 'it needs {} where the secret goes' }).optional() },
  'a text, or a table such as { secret = "token" }',
);
const BROWSERS_OWN = /^(host|cookie|connection|content-length|transfer-encoding|proxy-.*)$/i;

export const headersSchema = z
  .record(
    z.string(),
    chosen(
      (value): z.ZodType<string | z.output<typeof secretHeader>> => (typeof value === 'string' ? line : secretHeader),
    ),
    expecting('a [headers] table'),
  )
  .superRefine((headers, context) => {
    for (const name of Object.keys(headers)) {
      const fail = (message: string): void => context.addIssue({ code: 'custom', path: [name], message });
      if (!/^[\w-]{1,100}$/.test(name)) fail('name a header with letters, digits and hyphens');
      if (BROWSERS_OWN.test(name)) fail('the browser sets this header; for cookies, use "siku login"');
    }
  });
