import { defineCommand, jsonOption, libraryOptions, textArgument } from '../command.ts';
import { withLibrary } from '../options/library.ts';
import { readId } from '../options/scope.ts';
import { provenanceText } from '../output/papers.ts';
import { print, printJson, tell } from '../output/terminal.ts';

export default defineCommand({
  command: 'show <id>',
  describe: 'Show a paper, and which source gave each field',
  builder: (yargs) =>
    yargs.positional('id', textArgument("The paper's id")).options({ ...jsonOption, ...libraryOptions }),
  async handler({ id, json, ...options }) {
    const { provenanceOf } = await import('../../../db/papers/review.ts');
    const asked = readId(id);
    const provenance = await withLibrary(options, ({ db }) => provenanceOf(db, asked));
    const { paper, fields, observations } = provenance;
    if (paper.id !== asked) tell(`${asked} is part of paper ${paper.id}.`);
    if (json) printJson({ ...paper, origins: fields, records: observations });
    else print(provenanceText(provenance));
  },
});
