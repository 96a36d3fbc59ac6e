import type { BrowserControls } from '../../access/browser/controls.ts';
import { InputError } from '../../errors.ts';
import { flagOption, listOption, numberOption, textOption } from '../command.ts';

/** How sources are reached: the options that `crawl` and `resume` share. */
export const reachOptions = {
  interval: numberOption('Seconds between requests to a source'),
  'base-url': listOption("SOURCE=URL: one address for all of a source's hosts"),
  headed: flagOption('Show the browser'),
} as const;

/** Ways to watch or steer the browser, on any command that drives one. `controlsOf` reads them. */
export const controlOptions = {
  headed: reachOptions.headed,
  'slow-mo': numberOption("Milliseconds to add to each of the browser's actions"),
  pause: flagOption("Stop in Playwright's inspector at the start, and at each failure"),
  trace: flagOption('Save a Playwright trace of each source (it holds your cookies)'),
  connect: textOption('Drive a Chrome that you started: its debugging port'),
} as const;

/** What `withRecording` takes. */
export const tapeOptions = {
  record: textOption('Save the traffic, scrubbed, and the records in this folder'),
  replay: textOption('Run on the recording in this folder, with no network'),
} as const;

export type ControlArguments = Omit<BrowserControls, 'slowMoMs'> & { slowMo?: number };

export function controlsOf({ headed, slowMo, pause, trace, connect }: ControlArguments): BrowserControls {
  return { headed, slowMoMs: slowMo, pause, trace, connect };
}

export const fastOption = {
  fast: flagOption("Use CNKI's export where it is granted: 20 records a request, but no pages or funds"),
} as const;

export const limitOption = {
  limit: textOption('Records a search from each source, or "all" (default: 200)'),
} as const;

/** Reads repeated `SOURCE=VALUE` options. */
export function bySource(option: string, pairs: string[] | undefined): Record<string, string> | undefined {
  const entries = pairs?.map((pair) => {
    const [, source, value] = /^\s*([\w-]+)\s*=(.+)$/s.exec(pair) ?? [];
    if (!source || !value) throw new InputError(`--${option} takes a source's name, "=" and a value, as in cnki=….`);
    return [source.toLowerCase(), value.trim()];
  });
  return entries && Object.fromEntries(entries);
}

export function readLimit(text: string | undefined): number | 'all' | undefined {
  if (text === undefined) return undefined;
  if (text.toLowerCase() === 'all') return 'all';
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InputError(`--limit should be a positive whole number or "all", not "${text}".`);
}

/** `--source a,b` and `--source a --source b` alike. */
export function readNames(lists: string[] | undefined): string[] | undefined {
  const names = lists?.flatMap((list) => list.split(/[,，]/).map((name) => name.trim()));
  // PowerShell turns the commas of a list into spaces, which only a recipe's path may hold.
  return names?.flatMap((name) => (/\.toml$/i.test(name) ? name : name.split(' '))).filter(Boolean);
}

export const queueOption = {
  queue: textOption(
    'Have "siku worker" processes do the work: redis://HOST:PORT (or SIKU_QUEUE; --no-queue overrides that)',
  ),
} as const;

/** The option, then `SIKU_QUEUE`. yargs gives `false` for `--no-queue`. */
export function queueAddress({ queue }: { queue?: string | false }): string | undefined {
  return queue === false ? undefined : (queue ?? (process.env.SIKU_QUEUE || undefined));
}
