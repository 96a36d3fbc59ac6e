import { existsSync } from 'node:fs';
import { basename, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { readText } from '../read-text.ts';
import type { Manifest } from './manifest.ts';

const MAX_RECIPE_BYTES = 1_000_000;
/** How the sites were reached, and where the result was filed, is no part of what was asked of them. */
const LOCAL_KEYS = ['baseUrls', 'configFile', 'project', 'headed', 'intervalSeconds'];

/** A request with nothing in it that belongs to one machine. */
export interface PackedRequest {
  kind: string;
  request: Record<string, unknown>;
  recipes: { name: string; text: string; original: string | null }[];
}

const isRecipe = (source: string): boolean => /\.toml$/i.test(source);

function isInProject(path: string): boolean {
  const way = relative(process.cwd(), path);
  return !way.startsWith('..') && !isAbsolute(way);
}

export async function packRequest(folder: string, kind: string, given: object): Promise<PackedRequest> {
  const request = Object.fromEntries(Object.entries(given).filter(([key]) => !LOCAL_KEYS.includes(key)));
  const recipes: PackedRequest['recipes'] = [];
  const sources: string[] = [];
  for (const source of (request.sources ?? []) as string[]) {
    let name = source;
    if (isRecipe(source)) {
      name = basename(source).replace(/^\.|[^\p{L}\p{N}._-]/gu, '-');
      if (sources.includes(name)) name = `${recipes.length}-${name}`;
      // A way that leaves the project would spell out the user's own folders.
      const original =
        isInProject(source) && isInProject(folder) ? relative(folder, source).replaceAll(sep, '/') : null;
      recipes.push({ name, text: await readText(source, MAX_RECIPE_BYTES), original });
    }
    sources.push(name);
  }
  return { kind, request: { ...request, ...(request.sources && { sources }) }, recipes };
}

/** A recording's request. It names each recipe's original where that is still in place, since that is what is under test. */
export function unpackRequest<Request>(folder: string, { request, recipes }: Manifest): Request {
  const pathOf = (source: string): string => {
    if (!Object.hasOwn(recipes, source)) return source;
    const original = recipes[source] && resolve(folder, recipes[source]);
    return original && isRecipe(original) && existsSync(original) ? original : resolve(join(folder, source));
  };
  return { ...request, ...(Array.isArray(request.sources) && { sources: request.sources.map(pathOf) }) } as Request;
}
