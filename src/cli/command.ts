import type { ArgumentsCamelCase, Argv, CommandModule } from 'yargs';

export const EXIT = { done: 0, failed: 1, usage: 2, partial: 3 } as const;

/**
 * Declares a command. Every file in `commands/` default-exports one, and all are loaded for `--help`,
 * so a command imports its feature inside its handler.
 */
export function defineCommand<Options>(command: {
  command: string;
  describe: string;
  builder(yargs: Argv): Argv<Options>;
  handler(options: ArgumentsCamelCase<Options>): Promise<void>;
}): CommandModule<object, Options> {
  return command;
}

export const textOption = (describe: string) => ({ type: 'string', requiresArg: true, describe }) as const;
export const numberOption = (describe: string) => ({ type: 'number', requiresArg: true, describe }) as const;
/** It may be given more than once. */
export const listOption = (describe: string) => ({ ...textOption(describe), array: true }) as const;

export const flagOption = (describe: string) => ({ type: 'boolean', describe }) as const;
export const choiceOption = <const Choices extends readonly string[]>(choices: Choices, describe: string) =>
  ({ choices, requiresArg: true, describe }) as const;

export const textArgument = (describe: string) => ({ type: 'string', demandOption: true, describe }) as const;
/** All the words that are left. */
export const listArgument = (describe: string) => ({ type: 'string', array: true, describe }) as const;
export const requiredList = (describe: string) => ({ ...listArgument(describe), demandOption: true }) as const;

/** What `libraryOptions` and `jsonOption` give. */
export interface CommonArguments {
  db?: string;
  config?: string;
  json?: boolean;
}

export const libraryOptions = {
  db: textOption('The library: a file, or mysql://USER:PASSWORD@HOST/NAME'),
  config: textOption('A TOML config file'),
} as const;

export const jsonOption = { json: flagOption('Print the result as JSON') } as const;

/** Windows sends SIGHUP when the console is closed. */
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** `npm start` passes a Ctrl-C on to a process that the terminal has already told. */
const SAME_PRESS_MS = 1_000;

/** Calls `stop` at Ctrl-C, until the function that it returns is called. A second Ctrl-C exits at once. */
export function onStop(stop: () => void): () => void {
  let stoppedMs = Infinity;
  const listener = (): void => {
    if (Date.now() - stoppedMs > SAME_PRESS_MS) process.exit(EXIT.partial);
    stoppedMs = Math.min(stoppedMs, Date.now());
    stop();
  };
  for (const name of SIGNALS) process.on(name, listener);
  return () => {
    for (const name of SIGNALS) process.off(name, listener);
  };
}

/** Runs `work` with a signal that Ctrl-C aborts. */
export async function untilStopped<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const stopping = new AbortController();
  const release = onStop(() => stopping.abort());
  try {
    return await work(stopping.signal);
  } finally {
    release();
  }
}
