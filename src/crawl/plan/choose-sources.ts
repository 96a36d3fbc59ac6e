import { resolve } from 'node:path';
import type { BrowserSource, Source } from '../../../scrapers/contract.ts';
import { BUILT_IN, DEFAULT_SOURCES } from '../../../scrapers/facts.ts';
import { loadSource, shippedRecipes } from '../../../scrapers/sources.ts';
import type { Config } from '../../config/schema.ts';
import { InputError } from '../../errors.ts';
import { type Message, say } from '../../words/message.ts';
import type { CrawlRequest } from './request.ts';

export const isRecipePath = (name: string): boolean => /[\\/]|\.toml$/i.test(name.trim());
const isBuiltIn = (name: string): boolean => BUILT_IN.some((facts) => facts.name === name);

/** The user's own recipe that a source's name stands for: the name is its path, or the config gives one. */
function ownRecipePath(given: string, config: Config): string | undefined {
  const name = given.trim();
  return isRecipePath(name) ? resolve(name) : config.sources?.[name.toLowerCase()]?.recipe;
}

async function recipeAt(path: string): Promise<BrowserSource> {
  const source = await (await import('../../../scrapers/recipe/index.ts')).readRecipe(path);
  // It would be given that source's cookies, and its records would be taken for that source's.
  if (isBuiltIn(source.name) || source.name === 'file')
    throw new InputError(say('recipeNameTaken', { path, name: source.name }));
  return source;
}

async function noSuchSource(name: string, advice: Message): Promise<InputError> {
  const names = [...BUILT_IN.map((known) => known.name), ...(await shippedRecipes()).keys()];
  return new InputError(say('noSuchSource', { name, names, advice }));
}

/** The source that a user names: one of `own`, a built-in one, a shipped recipe, or a recipe's path. */
export async function findSource(given: string, config: Config = {}, own: Source[] = []): Promise<Source> {
  const brought = own.find((source) => source.name === given);
  if (brought) return brought;
  const name = given.trim().toLowerCase();
  const path = ownRecipePath(given, config) ?? (isBuiltIn(name) ? undefined : (await shippedRecipes()).get(name));
  const source = path === undefined ? await loadSource(name) : await recipeAt(path);
  if (!source) throw await noSuchSource(given, say('nameRecipeByPath'));
  if (source.kind === 'browser' && isRecipePath(given)) return { ...source, path };
  if (source.name === name) return source;
  throw new InputError(say('recipeNamedOtherwise', { path: path ?? given, name: source.name }));
}

/** The same request with its recipes named by absolute paths, so that it can be resumed from any folder. */
export function withRecipePaths(request: CrawlRequest, config: Config): CrawlRequest {
  return { ...request, sources: request.sources?.map((name) => ownRecipePath(name, config) ?? name) };
}

/** Settings for a source that does not exist are refused: they would be ignored in silence. */
async function checkSettingsName(name: string, config: Config): Promise<void> {
  const lower = name.toLowerCase();
  if (isBuiltIn(lower) || config.sources?.[name]?.recipe || (await shippedRecipes()).has(lower)) {
    if (lower !== name) throw new InputError(say('sourceInLowerCase', { name }));
    return;
  }
  throw await noSuchSource(name, say('nameRecipeInConfig'));
}

/** The sources that a request names, each once. */
async function namedSources(request: CrawlRequest, config: Config, own: Source[]): Promise<Source[]> {
  const verbatim = Object.keys(request.verbatim ?? {});
  const defaults = request.searches.length > 0 ? DEFAULT_SOURCES : [];
  const chosen = new Map<string, { source: Source; path: string | undefined }>();
  for (const name of request.sources ?? [...defaults, ...verbatim]) {
    const source = await findSource(name, config, own);
    const path = ownRecipePath(name, config);
    if (chosen.has(source.name) && chosen.get(source.name)?.path !== path)
      throw new InputError(say('recipesShareName', { name: source.name }));
    chosen.set(source.name, { source, path });
  }
  if (chosen.size === 0) throw new InputError(say('nothingToSearch'));
  for (const name of [...Object.keys(config.sources ?? {}), ...Object.keys(request.baseUrls ?? {})]) {
    if (!chosen.has(name) && !own.some((source) => source.name === name)) await checkSettingsName(name, config);
  }
  const unused = verbatim.find((name) => !chosen.has(name));
  if (unused) throw new InputError(say('verbatimUnused', { name: unused }));
  return [...chosen.values()].map(({ source }) => source);
}

const isLeftOut = (source: Source, { journals }: CrawlRequest): boolean =>
  Boolean(journals?.length) && !source.knowsJournalLists;

/** The sources that a request will search. */
export async function chooseSources(request: CrawlRequest, config: Config, own: Source[] = []): Promise<Source[]> {
  const sources = (await namedSources(request, config, own)).filter((source) => !isLeftOut(source, request));
  if (sources.length === 0) throw new InputError(say('noSourceForJournals'));
  return sources;
}

/** Says which of a request's sources are not searched, if any. */
export async function leftOutNotes(request: CrawlRequest, config: Config, own: Source[] = []): Promise<Message[]> {
  const leftOut = (await namedSources(request, config, own)).filter((source) => isLeftOut(source, request));
  const sources = leftOut.map(({ label, labels = label }) => labels);
  return sources.length > 0 ? [say('leftOutForJournals', { sources })] : [];
}
