import { existsSync } from 'node:fs';
import { basename, join, relative, resolve, sep } from 'node:path';
import { z } from 'zod';
import type { Search } from '../../scrapers/contract.ts';
import { InputError } from '../errors.ts';
import { isWithin } from '../home-folder.ts';
import { readText } from '../read-text.ts';

export const MANIFEST_FILE = 'recording.json';
/** Raise it when Siku comes to extract more than it did, since a recording of this format is held to every field. */
export const FORMAT = 2;
const MAX_BYTES = 50_000_000;
const MAX_RECIPE_BYTES = 1_000_000;
/** How the sites were reached, and where the result was filed, is no part of what was asked of them. */
const LOCAL_KEYS = ['baseUrls', 'configFile', 'project', 'headed', 'intervalSeconds'];

/** A recording may come from anyone, so it names no file outside its folder. */
const fileName = z.string().regex(/^[\p{L}\p{N}_-][\p{L}\p{N}._-]*$/u);
const texts = z.record(z.string(), z.string());

const search = z.custom<Search>(
  (value) => z.object({ terms: z.object({ kind: z.string() }) }).safeParse(value).success,
);

const sourceSchema = z.object({
  har: fileName,
  /** Hosts that were reached through a proxy or `--base-url`, and what stands for each in the HAR. */
  hosts: texts.default({}),
  /** The config's overrides at the time. */
  selectors: texts.default({}),
  /** Each search that the user wanted, and those that the source was asked for it. */
  searches: z.array(z.object({ wanted: search, asked: z.array(search) })).default([]),
  wallsPassed: z.int().default(0),
  /** The keys of the records whose detail this source fetched, and of those for which it did not need to. */
  fetched: z.array(z.string()).default([]),
  spared: z.array(z.string()).default([]),
  /** Those of `fetched` that the site's export was asked for. */
  exported: z.array(z.string()).optional(),
});

/** How a run ended, as far as a replay must end the same way. */
export const outcomeSchema = z.object({
  state: z.string(),
  sources: z
    .record(z.string(), z.object({ state: z.string(), total: z.number().nullish(), listed: z.number().optional() }))
    .optional(),
});

const manifestSchema = z.object({
  format: z.int().min(1).max(FORMAT),
  kind: z.string(),
  /** False until the run has ended by itself. */
  finished: z.boolean(),
  recordedAt: z.string(),
  request: z.record(z.string(), z.unknown()),
  /** Each recipe's copy, and where the original lies from the folder. */
  recipes: z.record(fileName, z.string().nullable()).default({}),
  outcome: outcomeSchema.optional(),
  sources: z.record(z.string(), sourceSchema),
});

export type Manifest = z.infer<typeof manifestSchema>;
export type SourceNotes = z.infer<typeof sourceSchema>;
export type Outcome = z.infer<typeof outcomeSchema>;

export const isRecording = (folder: string): boolean => existsSync(join(folder, MANIFEST_FILE));
export const manifestText = (manifest: Manifest): string => `${JSON.stringify(manifest, null, 2)}\n`;

async function parsedManifest(folder: string): Promise<Manifest> {
  if (!isRecording(folder))
    throw new InputError(`${folder} is no recording: it has no ${MANIFEST_FILE}. One is made with --record FOLDER.`);
  const path = join(folder, MANIFEST_FILE);
  const text = await readText(path, MAX_BYTES);
  try {
    return manifestSchema.parse(JSON.parse(text));
  } catch (error) {
    const cause =
      error instanceof z.ZodError ? `${error.issues[0]?.path.join('.')} is missing or wrong` : 'it is not JSON';
    throw new InputError(`Cannot read ${path}: ${cause}.`);
  }
}

/** `kind`: the command that is to replay it. */
export async function readManifest(folder: string, kind?: string): Promise<Manifest> {
  const manifest = await parsedManifest(folder);
  if (kind && manifest.kind !== kind) throw new InputError(`${folder} is a recording of "siku ${manifest.kind}".`);
  return manifest;
}

/** A request with nothing in it that belongs to one machine. */
export interface PackedRequest {
  kind: string;
  request: Record<string, unknown>;
  recipes: { name: string; text: string; original: string | null }[];
}

const isRecipe = (source: string): boolean => /\.toml$/i.test(source);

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
      const isInProject = isWithin('.', source) && isWithin('.', folder);
      const original = isInProject ? relative(folder, source).replaceAll(sep, '/') : null;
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
    return original && isRecipe(original) && existsSync(original) ? original : resolve(folder, source);
  };
  return { ...request, ...(Array.isArray(request.sources) && { sources: request.sources.map(pathOf) }) } as Request;
}
