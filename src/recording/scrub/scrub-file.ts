import { parse } from 'node:path';
import type { Source } from '../../../scrapers/contract.ts';
import { loadSources, shippedRecipes } from '../../../scrapers/sources.ts';
import { settingsFor } from '../../access/settings.ts';
import type { Config } from '../../config/schema.ts';
import { findSource } from '../../crawl/plan/choose-sources.ts';
import { InputError } from '../../errors.ts';
import { decodeText } from '../../read-text.ts';
import { campusKindOf, isAtSource } from '../../scrub/addresses.ts';
import { Scrubber, secretsOf, sourcesOf } from '../../scrub/scrubber.ts';
import { type Entry, harText, readSaved } from '../har/har.ts';
import { readEntry } from './read-entry.ts';
import { scrubEntry } from './scrub-entry.ts';

/** Where Chrome notes the address of a page that it saves. */
const SAVED_FROM = /saved from url=\(\d+\)(https?:\S+)/;

export interface ScrubbedFile {
  text: string;
  /** How many different secrets were found, and how many sign-in requests were dropped. */
  secrets: number;
  dropped: number;
}

export function scrubbedPathOf(path: string): string {
  const { ext } = parse(path);
  return `${path.slice(0, path.length - ext.length)}.scrubbed${ext}`;
}

type Scrubbers = [general: Scrubber, ...ofSources: Scrubber[]];

async function knownRecipes(config: Config): Promise<Source[]> {
  const own = Object.entries(config.sources ?? {}).flatMap(([name, { recipe }]) => (recipe ? name : []));
  return Promise.all([...(await shippedRecipes()).keys(), ...own].map((name) => findSource(name, config)));
}

/**
 * A file does not say whose it is, so what any source omits goes from all of it. A recipe gives only its `omit`: its
 * selectors may take any page for a paper, and its hosts may be the user's institution's.
 */
async function scrubbersFor(config: Config): Promise<Scrubbers> {
  const secrets = secretsOf(config);
  const recipes = await knownRecipes(config);
  const omitOf = (some: Source[]): string[] => some.flatMap((one) => (one.kind === 'browser' && one.omit) || []);
  const own = (await loadSources()).map((source) => {
    const neighbours = recipes.filter(({ hosts }) => hosts.some((host) => isAtSource(source, `https://${host}`)));
    return new Scrubber(secrets, settingsFor(source, config), omitOf(neighbours));
  });
  return [new Scrubber(secrets, undefined, omitOf(recipes)), ...own];
}

function scrubHar(entries: Entry[], all: Scrubbers): ScrubbedFile {
  const [general, ...own] = all;
  const ownerOf = (url: string): Scrubber | undefined =>
    own.find((scrubber) => scrubber.owns(url) || isAtSource(scrubber.source as Source, url));
  // In a visit to a source, a sign-in page anywhere else is the institution's.
  const visited = entries.map(({ request }) => ownerOf(request.url)).find(Boolean) ?? general;
  const read = entries.flatMap((entry) => {
    const owner = ownerOf(entry.request.url);
    // An address that is no source's may be a proxy's or a stand-in's, and so any source's.
    const kept = readEntry(owner ?? visited, entry, owner ? [] : all);
    return kept ? [{ kept, scrubber: owner ?? visited }] : [];
  });
  const text = harText(read.map(({ kept, scrubber }) => scrubEntry(scrubber, kept)));
  return { text, secrets: general.secrets.values.length, dropped: entries.length - read.length };
}

function scrubPage(html: string, all: Scrubbers): ScrubbedFile {
  const url = SAVED_FROM.exec(html.slice(0, 2_000))?.[1];
  if (url && URL.canParse(url) && campusKindOf(sourcesOf(all), url)) all[0].secrets.addDomain(url);
  for (const scrubber of all) scrubber.readPapers(Buffer.from(`\ufeff${html}`));
  const read = all[0].readPage(html, all);
  const text = all.reduce((page, scrubber) => scrubber.text(page), read);
  // The mark outranks a page's own word that it is in GBK.
  const isMislabelled = /<meta[^<>]+charset=["']?(?!utf-?8)\w/i.test(text);
  return { text: isMislabelled ? `\ufeff${text}` : text, secrets: all[0].secrets.values.length, dropped: 0 };
}

/** A HAR or a saved page, fit to be published. The file itself is not changed. */
export async function scrubFile(path: string, config: Config): Promise<ScrubbedFile> {
  const saved = await readSaved(path);
  if (Array.isArray(saved)) return scrubHar(saved, await scrubbersFor(config));
  const text = decodeText(saved, path);
  if (/^(From: <Saved by|MIME-Version:)/.test(text))
    throw new InputError(`${path} is a single-file web archive, which cannot be scrubbed; save the page as HTML.`);
  if (!/<[a-z!]/i.test(text) || text.includes('\0'))
    throw new InputError(`${path} is neither a HAR file nor an HTML page.`);
  return scrubPage(text, await scrubbersFor(config));
}
