import { InputError, RetryError } from '../../errors.ts';
import {
  defineCommand,
  flagOption,
  jsonOption,
  libraryOptions,
  listOption,
  textArgument,
  textOption,
} from '../command.ts';
import { print, printJson } from '../output/terminal.ts';

export default defineCommand({
  command: 'scrub <file>',
  describe: 'Copy a HAR file or a saved page without its cookies, tokens, names and proxy hosts',
  builder: (yargs) =>
    yargs
      .positional('file', textArgument('A .har or .html file'))
      .options({
        out: textOption('Where to write it (default: NAME.scrubbed.har or .html)'),
        'in-place': flagOption('Replace the file itself'),
        force: flagOption('Replace the copy if it exists'),
        word: listOption("A name to take out, besides the config's"),
        config: libraryOptions.config,
        ...jsonOption,
      })
      .conflicts('out', 'in-place')
      .example('$0 scrub cnki.har --word 某某大学', 'Writes cnki.scrubbed.har'),
  async handler({ file, out, inPlace, force, word = [], json, ...options }) {
    const { scrubFile, scrubbedPathOf } = await import('../../recording/scrub/scrub-file.ts');
    const { writeTexts } = await import('../../recording/folder.ts');
    const { loadConfig } = await import('../../config/load.ts');
    if (word.some((text) => text.trim().length < 2)) throw new InputError('A --word needs two characters or more.');
    const config = await loadConfig(options.config);
    const { text, secrets, dropped } = await scrubFile(file, {
      ...config,
      scrub: [...(config.scrub ?? []), ...word],
    }).catch((error: unknown) => {
      throw error instanceof RetryError ? new InputError(`Cannot scrub ${file}: ${error.message}.`) : error;
    });
    const path = inPlace ? file : (out ?? scrubbedPathOf(file));
    await writeTexts([[path, text]], { force: Boolean(force || inPlace) });
    if (json) return printJson({ file: path, secrets, dropped });
    const original = path === file ? '' : ` ${file} still holds them.`;
    print(`Wrote ${path}. Private values sought: ${secrets}; sign-in requests dropped: ${dropped}.${original}`);
    print('Look it over before you publish it; --word takes out a name that is left.');
  },
});
