import type { Difference } from '../../recording/replay/differences.ts';
import type { Verdict } from '../../recording/replay/verify.ts';
import { counted } from '../../words/template.ts';
import { defineCommand, EXIT, flagOption, jsonOption, requiredList, textOption, untilStopped } from '../command.ts';
import { controlOptions, controlsOf } from '../options/crawl.ts';
import { print, printJson, tell } from '../output/terminal.ts';

const { connect: _connect, ...replayControls } = controlOptions;

export default defineCommand({
  command: 'verify <folders..>',
  describe: 'Replay recordings, and fail if what is extracted has changed',
  builder: (yargs) =>
    yargs
      .positional('folders', requiredList('Recordings, or folders of them'))
      .options({
        update: flagOption('Accept the differences, and rewrite the records'),
        config: textOption('A config file whose selectors to try (default: none)'),
        ...replayControls,
        ...jsonOption,
      })
      .example('$0 verify recordings', 'Every recording in that folder'),
  async handler(options) {
    const { recordingsIn, verify } = await import('../../recording/replay/verify.ts');
    const { loadConfig } = await import('../../config/load.ts');
    const loaded = await loadConfig(options.config);
    // The verdict must be the same on every machine, so the user's own config gives only the browser.
    const config = options.config === undefined ? { browser: loaded.browser } : loaded;
    const folders = (await Promise.all(options.folders.map(recordingsIn))).flat();
    const verdicts: Awaited<ReturnType<typeof verify>>[] = [];
    await untilStopped(async (signal) => {
      for (const folder of folders) {
        const verdict = await verify(folder, {
          config,
          signal,
          update: options.update,
          controls: controlsOf(options),
          onEvent: (event) => event.type === 'notice' && !event.source && tell(event.message),
        });
        if (signal.aborted) return tell('Stopped.');
        verdicts.push(verdict);
        (options.json ? tell : print)(verdictText(verdict));
      }
    });
    const ok =
      verdicts.length === folders.length && verdicts.every(({ state }) => state === 'same' || state === 'updated');
    if (options.json) printJson({ ok, recordings: verdicts });
    if (!ok) process.exitCode = EXIT.failed;
  },
});

const MAX_SHOWN = 100;
const MAX_LACKS = 5;
const VALUE_CHARACTERS = 160;
const LEAD_CHARACTERS = 30;

/** Both values, from a little before the place where they part. */
function valuesOf({ recorded, replayed }: Difference): string[] {
  const [old = '', now = ''] = [recorded, replayed].map((value) => JSON.stringify(value) ?? '(none)');
  const parting = old.split('').findIndex((character, at) => character !== now[at]);
  const from = Math.max(old.length, now.length) > VALUE_CHARACTERS ? Math.max(0, parting - LEAD_CHARACTERS) : 0;
  const to = from + VALUE_CHARACTERS;
  return [old, now].map((text) => `${from > 0 ? '…' : ''}${text.slice(from, to)}${text.length > to ? '…' : ''}`);
}

function linesOf(difference: Difference): string[] {
  const { source, key, field, recorded } = difference;
  const [old, now] = valuesOf(difference);
  const name = key.startsWith(`${source}:`) ? key : `${source} ${key}`;
  if (field === undefined)
    return [recorded === undefined ? `  ${name} is new: ${now}` : `  ${name} is missing: ${old}`];
  return [`  ${name}, ${field}`, `    recorded: ${old}`, `    replayed: ${now}`];
}

function verdictText({ folder, state, records, differences, lacks, reasons }: Verdict): string {
  const [extracted, changes] = [counted(records, 'record'), counted(differences.length, 'difference')];
  const headline = {
    same: `ok      ${folder}: ${extracted}, as recorded`,
    different: `FAILED  ${folder}: ${changes}; if the new values are right, accept them with --update`,
    updated: `updated ${folder}: ${changes} accepted, ${extracted}`,
    empty: `FAILED  ${folder}: the replay gave no records`,
    unfinished: `FAILED  ${folder}: the recording is unfinished, since its run was stopped; record it again`,
  }[state];
  const unexplained = state === 'same' ? [] : lacks.filter((lack) => !reasons.some((reason) => reason.includes(lack)));
  return [
    headline,
    ...reasons.map((reason) => `  ${reason}.`),
    ...unexplained.slice(0, MAX_LACKS).map((lack) => `  The recording lacks ${lack}`),
    ...differences.slice(0, MAX_SHOWN).flatMap(linesOf),
    ...(differences.length > MAX_SHOWN ? [`  … and ${differences.length - MAX_SHOWN} more, which --json lists`] : []),
  ].join('\n');
}
