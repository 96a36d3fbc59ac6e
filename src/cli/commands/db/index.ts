import { defineCommand, jsonOption, libraryOptions, requiredList, textArgument } from '../../command.ts';
import { forceOption } from '../../options/write.ts';

const actions = () => import('./actions.ts');

export default defineCommand({
  command: 'db',
  describe: 'Back the library up, or copy it between SQLite and MySQL',
  builder: (db) =>
    db
      .command(
        'backup <file>',
        'Save the whole library, even while it is in use, as one SQLite file',
        (yargs) =>
          yargs
            .positional('file', textArgument('The file to write'))
            .options({ ...forceOption, ...libraryOptions, ...jsonOption }),
        async (options) => (await actions()).backup(options),
      )
      .command(
        'copy <libraries..>',
        'Copy the whole library into a new or empty one',
        (yargs) =>
          yargs
            .positional('libraries', requiredList('[FROM] TO: each a file or mysql://USER:PASSWORD@HOST/NAME'))
            .options({ ...libraryOptions, ...jsonOption })
            .example('$0 db copy mysql://siku@localhost/papers', 'Your library, to a server')
            .example('$0 db copy backup.db restored.db', 'One library to another'),
        async (options) => (await actions()).copy(options),
      )
      .demandCommand(1, 'Name an action: backup or copy'),
  async handler() {},
});
