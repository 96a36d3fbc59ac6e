import { InputError } from '../../../src/errors.ts';
import { say, type Value } from '../../../src/words/message.ts';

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
 * Any but the `names` are refused: paging is Siku's job, and a key here would be stored with the run.
 */
export function verbatimParameters(
  text: string,
  { names, searches, source }: { names: RegExp; searches: string[]; source: Value },
): Record<string, string> | undefined {
  const query = text.trim().replace(/^(?:https?:\/\/[^?\s]*)?\?/, '');
  if (!/^[a-z][\w.-]*=/.test(query)) return undefined;
  const parameters: Record<string, string> = {};
  for (const [name, value] of new URLSearchParams(query)) {
    if (!names.test(name)) throw new InputError(say('verbatimParameter', { source, searches, name }));
    if (Object.hasOwn(parameters, name)) throw new InputError(say('verbatimTwice', { source, name }));
    parameters[name] = value;
  }
  return parameters;
}
