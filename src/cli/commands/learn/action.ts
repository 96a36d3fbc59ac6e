import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { getDomainWithoutSuffix } from 'tldts';
import { BUILT_IN } from '../../../../scrapers/facts.ts';
import { savedFrom } from '../../../../scrapers/kit/text/links.ts';
import { readStartUrl } from '../../../access/addresses.ts';
import { crawl } from '../../../crawl/crawl.ts';
import { InputError, RetryError, SikuError } from '../../../errors.ts';
import { checkFree } from '../../../formats/write-whole.ts';
import { NO_ADDRESS, recipeText } from '../../../learn/draft.ts';
import type { Examples } from '../../../learn/draft-list.ts';
import { learnFromFile, learnFromSite } from '../../../learn/learn.ts';
import { isFault, type Learnt } from '../../../learn/try-drafts.ts';
import { claimFolder, writeTexts } from '../../../recording/folder.ts';
import { readSaved } from '../../../recording/har/har.ts';
import { withRecording } from '../../../recording/with-recording.ts';
import { say } from '../../../words/message.ts';
import { type CommonArguments, EXIT } from '../../command.ts';
import { type ControlArguments, controlsOf } from '../../options/crawl.ts';
import { type Library, withLibraryToFill } from '../../options/library.ts';
import { withProgress } from '../../output/follow-run.ts';
import { worded } from '../../output/terminal.ts';
import { printLearnt } from './print.ts';

interface LearnArguments extends CommonArguments, ControlArguments {
  page: string;
  out?: string;
  example?: string[];
  url?: string;
  record?: string;
  interval?: number;
  force?: boolean;
}

/** A recorded test reads this many pages, and no more rows than a reader of its diff can bear. */
const RECORDED_PAGES = 2;
const MAX_RECORDED_ROWS = 200;

function readExamples(pairs: string[] = []): Examples {
  return Object.fromEntries(
    pairs.map((pair) => {
      // The shell of Windows leaves single quotes in.
      const [, name, , value] = /^\s*(\p{L}[\p{L}\p{N}_-]{0,49})\s*[=＝]\s*(['"]?)(.*\S.*)\2$/su.exec(pair) ?? [];
      if (!name || !value) throw new InputError(say('exampleForm'));
      return [/^(title|url|id)$/i.test(name) ? name.toLowerCase() : name, value.trim()];
    }),
  );
}

/** The recipe is named after its file, or else its site, and never as one of Siku's own sources. */
function nameFor(out: string | undefined, url: string): string {
  const plain = (text: string): string => (text.toLowerCase().match(/[a-z\d]+/g) ?? []).join('-').slice(0, 35);
  const site = url === NO_ADDRESS ? '' : (getDomainWithoutSuffix(url) ?? '');
  const stem = basename(out ?? '').replace(/\.toml$/i, '');
  // Files named in Chinese must not all get one name, or their records would mix.
  const mark = /[^ -~]/.test(stem) ? createHash('sha1').update(stem).digest('hex').slice(0, 4) : '';
  const name = [plain(stem) || plain(site) || 'list', mark].filter(Boolean).join('-');
  return name === 'file' || BUILT_IN.some((facts) => facts.name === name) ? `${name}-list` : name;
}

/** A mistyped file must not be taken for a site, so an address with no scheme has to begin with a host. */
function isFile(page: string): boolean {
  if (/^[a-z]+:\/\//i.test(page)) return false;
  const [host = ''] = page.split(/[/?]/);
  return (
    existsSync(page) ||
    !/^(localhost|[^.\\]+(\.[^.\\]+)+)(:\d+)?$/.test(host) ||
    /\.(.?html?|json|har|txt|gz)$/i.test(host)
  );
}

async function checkedPath({ out, force = false }: LearnArguments, name: string): Promise<string> {
  const path = out ?? `${name}.toml`;
  if (!/\.toml$/i.test(path)) throw new InputError(say('recipeEndsInToml'));
  await checkFree(path, force);
  return path;
}

async function save(path: string, learnt: Learnt, { force = false, json }: LearnArguments): Promise<void> {
  await writeTexts([[path, recipeText(learnt.draft)]], { force });
  printLearnt(path, learnt, json);
  if (learnt.doubt) process.exitCode = EXIT.partial;
}

async function fromFile(options: LearnArguments, examples: Examples): Promise<void> {
  const { page: file, record, headed } = options;
  if (record !== undefined || headed)
    throw new InputError(say('learnNeedsAddress', { option: headed ? '--headed' : '--record' }));
  const body = await readSaved(file);
  if (Array.isArray(body)) throw new InputError(say('learnFromHar', { file }));
  const url = options.url === undefined ? (savedFrom(body) ?? NO_ADDRESS) : addressOf(options.url);
  const name = nameFor(options.out, url);
  const path = await checkedPath(options, name);
  try {
    await save(path, learnFromFile(body, { name, url, examples }), options);
  } catch (error) {
    // What a crawl would ask for again is, in a file, bad input.
    throw error instanceof RetryError
      ? new InputError(say('learnCannotRead', { place: file, cause: error.said }))
      : error;
  }
}

/** In a recipe's address, braces would mark a slot. */
const addressOf = (typed: string): string => readStartUrl(typed).replace(/[{}]/g, encodeURIComponent);

async function recordTest(
  { db, config }: Library,
  path: string,
  { hits }: Learnt,
  options: LearnArguments,
): Promise<void> {
  const { record, interval: intervalSeconds } = options;
  const limit = Math.min(hits.length * RECORDED_PAGES, MAX_RECORDED_ROWS);
  const request = { searches: [], sources: [resolve(path)], limit, intervalSeconds };
  const controls = { ...controlsOf(options), headed: false };
  const { state } = await withProgress((followed) =>
    withRecording({ record, kind: 'crawl', request, options: { config, controls, ...followed } }, (recorded) =>
      crawl(db, request, recorded),
    ),
  );
  if (state !== 'done') process.exitCode = EXIT.partial;
}

async function fromSite(options: LearnArguments, examples: Examples): Promise<void> {
  if (options.url !== undefined) throw new InputError(say('learnUrlForFile'));
  const url = addressOf(options.page);
  const name = nameFor(options.out, url);
  const path = await checkedPath(options, name);
  // A folder that cannot be used is refused before the site is asked for anything.
  if (options.record !== undefined) await (await claimFolder(options.record))();
  const lesson = { name, url, examples, intervalSeconds: options.interval, worded };
  await withLibraryToFill(options, async (library) => {
    const { db, config } = library;
    const learnt = await withProgress((followed) =>
      learnFromSite(db, lesson, { config, controls: controlsOf(options), ...followed }).catch((error: unknown) => {
        if (followed.signal.aborted) return undefined;
        if (!isFault(error)) throw error;
        throw new SikuError(say('learnCannotRead', { place: url, cause: error.said }));
      }),
    );
    if (!learnt) {
      process.exitCode = EXIT.partial;
      return;
    }
    await save(path, learnt, options);
    if (options.record !== undefined) await recordTest(library, path, learnt, options);
  });
}

export function runLearn(options: LearnArguments): Promise<void> {
  return (isFile(options.page) ? fromFile : fromSite)(options, readExamples(options.example));
}
