// Apart from facts.ts, since `fold` brings a dictionary that the page has no use for.
import { fold } from '../src/paper/fold.ts';
import { DATABASES } from './facts.ts';

/** Siku's name for a database, given any of the names that it goes by: `重庆维普` is `cqvip`. */
export function sourceNamed(name: string): string | undefined {
  const text = fold(name).replace(/\s/g, '');
  return DATABASES.find(({ aliases }) => aliases?.test(text))?.name;
}
