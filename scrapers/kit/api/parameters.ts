import { InputError } from '../../../src/errors.ts';

export type QueryParameters = Record<string, string | number | undefined>;

/** A query string or form body of those parameters that have a value. */
export function encodeParameters(parameters: QueryParameters): string {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined && value !== '');
  return new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)])).toString();
}

export const addressOf = (endpoint: string, parameters: QueryParameters): string =>
  `${endpoint}?${encodeParameters(parameters)}`;

/** Parameters as one would type them after the `?` in a browser: only what would change their meaning is escaped. */
export function printParameters(parameters: Record<string, string>): string {
  return Object.entries(parameters)
    .filter(([, value]) => value)
    .map(([name, value]) => `${name}=${value.replace(/[%&#+]/g, encodeURIComponent)}`)
    .join('&');
}

/**
 * The parameters of a verbatim query that is written as an address or as `name=value&…`. Undefined for plain text.
 * Any but the `allowed` are refused: paging is Siku's job, and a key here would be stored with the run.
 */
export function verbatimParameters(
  text: string,
  allowed: { names: RegExp; hint: string; label: string },
): Record<string, string> | undefined {
  const query = text.trim().replace(/^(?:https?:\/\/[^?\s]*)?\?/, '');
  if (!/^[a-z][\w.-]*=/.test(query)) return undefined;
  const parameters: Record<string, string> = {};
  for (const [name, value] of new URLSearchParams(query)) {
    if (!allowed.names.test(name)) {
      throw new InputError(
        `A verbatim query for ${allowed.label} takes ${allowed.hint}; take out "${name}". ` +
          'Siku sets the paging, --sort the order, and the config the key and contact.',
      );
    }
    if (Object.hasOwn(parameters, name))
      throw new InputError(`The verbatim query for ${allowed.label} gives "${name}" twice; join the two.`);
    parameters[name] = value;
  }
  return parameters;
}
