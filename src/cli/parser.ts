import { readdirSync } from 'node:fs';
import { extname } from 'node:path';
import yargs, { type Argv, type CommandModule } from 'yargs';
import { InputError } from '../errors.ts';
import { VERSION } from '../system.ts';
import { LANGUAGES } from '../words/template.ts';
import { choiceOption } from './command.ts';
import { setLanguage } from './output/terminal.ts';

/** A command is `commands/NAME.ts`, or `commands/NAME/index.ts` where it has parts. */
async function loadCommands(args: string[]): Promise<CommandModule[]> {
  const folder = new URL('./commands/', import.meta.url);
  const entries = readdirSync(folder).filter((entry) => /^[a-z-]+(?:\.[jt]s)?$/.test(entry));
  const named = entries.filter((entry) => entry.split('.')[0] === args[0]);
  const modules = (named.length > 0 ? named : entries).map(
    (entry) => import(new URL(extname(entry) ? entry : `${entry}/index${extname(import.meta.url)}`, folder).href),
  );
  return (await Promise.all(modules)).map((module) => module.default);
}

/** yargs turns an option that is given twice into a list, which a command that wants one value would trip over. */
function refuseRepeats(values: Record<string, unknown>, declared: unknown): true {
  const { array, key } = declared as { array: string[]; key: Record<string, boolean> };
  const repeated = Object.keys(key).find((name) => Array.isArray(values[name]) && !array.includes(name));
  if (repeated) throw new InputError(`--${repeated} was given more than once.`);
  return true;
}

/** yargs sets aside what follows `--`, and a command would run as if it had not been typed. */
function takeLiteralWords(values: Record<string, unknown>, commands: CommandModule[]): void {
  const words = (values['--'] ?? []) as string[];
  if (words.length === 0) return;
  const [name] = values._ as string[];
  const usage = commands.map(({ command }) => String(command)).find((one) => one.split(' ')[0] === name);
  const list = /(\w+)\.\.[\]>]$/.exec(usage ?? '')?.[1];
  if (!list) throw new InputError(`This command takes nothing after "--", so "${words[0]}" would be lost.`);
  values[list] = [...((values[list] ?? []) as string[]), ...words];
}

export async function createParser(args: string[]): Promise<Argv> {
  const commands = await loadCommands(args);
  return yargs(args)
    .scriptName('siku')
    .locale('en')
    .parserConfiguration({
      'greedy-arrays': false,
      'parse-positional-numbers': false,
      'dot-notation': false,
      'populate--': true,
    })
    .option('language', choiceOption(LANGUAGES, "Of messages (default: the system's)"))
    .middleware(({ language }) => language && setLanguage(language))
    .command(commands)
    .middleware((values) => takeLiteralWords(values, commands))
    .demandCommand(1, 'Name a command')
    .recommendCommands()
    .strict()
    .check(refuseRepeats)
    .version(VERSION)
    .wrap(Math.min(process.stdout.columns || 100, 120))
    .fail((message, error) => {
      if (error && error.name !== 'YError') throw error;
      throw new InputError(`${message.replace(/\s*\n\s*/g, ' ')} (see "siku --help").`);
    });
}
