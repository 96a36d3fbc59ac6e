import { readdir } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { arxiv } from './arxiv/index.ts';
import { chaoxing } from './chaoxing/index.ts';
import { cnki } from './cnki/index.ts';
import type { Source } from './contract.ts';
import { cqvip } from './cqvip/index.ts';
import { crossref } from './crossref/index.ts';
import { openalex } from './openalex/index.ts';
import { pubmed } from './pubmed/index.ts';
import { wanfang } from './wanfang/index.ts';

/** Searched when the user names no source. */
export const DEFAULT_SOURCES: readonly Source[] = [cnki, wanfang, cqvip, chaoxing];
export const SOURCES: readonly Source[] = [...DEFAULT_SOURCES, openalex, crossref, arxiv, pubmed];

/** The package's own recipes: each one's path, by its name. */
export async function shippedRecipes(): Promise<Map<string, string>> {
  const folder = join(dirname(createRequire(import.meta.url).resolve('siku/package.json')), 'recipes');
  const files = (await readdir(folder)).filter((file) => file.endsWith('.toml'));
  return new Map(files.map((file) => [basename(file, '.toml'), join(folder, file)]));
}
