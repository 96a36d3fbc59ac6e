import { readdir } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import type { Source } from './contract.ts';
import { BUILT_IN } from './facts.ts';

const load = async (name: string): Promise<Source> => (await import(`./${name}/index.ts`))[name];

/** The built-in source of this name, if there is one. No other's code is loaded. */
export const loadSource = async (name: string): Promise<Source | undefined> =>
  BUILT_IN.some((facts) => facts.name === name) ? load(name) : undefined;

export const loadSources = (): Promise<Source[]> => Promise.all(BUILT_IN.map(({ name }) => load(name)));

/** The package's own recipes: each one's path, by its name. */
export async function shippedRecipes(): Promise<Map<string, string>> {
  const folder = join(dirname(createRequire(import.meta.url).resolve('siku/package.json')), 'recipes');
  const files = (await readdir(folder)).filter((file) => file.endsWith('.toml'));
  return new Map(files.map((file) => [basename(file, '.toml'), join(folder, file)]));
}
