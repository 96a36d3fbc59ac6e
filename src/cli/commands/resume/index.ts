import { defineCommand, jsonOption, libraryOptions } from '../../command.ts';
import { controlOptions, fastOption, queueOption, reachOptions } from '../../options/crawl.ts';

export default defineCommand({
  command: 'resume [run]',
  describe: 'Finish a run that was stopped, with the options that it began with',
  builder: (yargs) =>
    yargs
      .positional('run', { type: 'string', describe: 'Its number (default: the latest that is not finished)' })
      .options({ ...reachOptions, ...fastOption, ...controlOptions, ...queueOption, ...libraryOptions, ...jsonOption }),
  handler: async (options) => (await import('./action.ts')).resumeCommand(options),
});
