import type { Database } from '../../../db/database.ts';
import type { PaperScope } from '../../../db/papers/read.ts';
import { InputError } from '../../errors.ts';
import { STANDINGS, type Standing } from '../../screening/standing.ts';
import { searchNotes } from '../../search/search-notes.ts';
import { textOption } from '../command.ts';
import { tell } from '../output/terminal.ts';

export const glossaryOption = {
  glossary: {
    type: 'boolean',
    default: true,
    describe: "Search terms in the other language too, by the library's glossary; --no-glossary does not",
  },
} as const;

export const pickOptions = {
  class: textOption('Only the papers that "siku classify" puts in this class'),
  screened: { choices: STANDINGS, requiresArg: true, describe: 'Only the papers that stand so in the screening' },
  ...glossaryOption,
} as const;

interface Picks extends PaperScope {
  query?: string;
  class?: string;
  screened?: Standing;
  glossary?: boolean;
}

/** Brings up to date what `pickedIds` reads. */
export async function preparePicks(db: Database, picks: Picks): Promise<void> {
  // A moment stores no index, so a missing one would be built in memory each time.
  if (picks.query) await (await import('../../search/index/open-index.ts')).withIndex(db, async () => {});
  if (picks.class !== undefined) await (await import('../../analysis/classes/sort-library.ts')).sortLibrary(db);
}

/** The papers that meet every pick, in the order of the first; with no pick, nothing. */
export async function pickedIds(db: Database, picks: Picks): Promise<number[] | undefined> {
  const { query, glossary, screened, project, runIds } = picks;
  const lists: number[][] = [];
  if (query) {
    const { matchingPapers } = await import('../../search/search.ts');
    const found = await matchingPapers(db, query, { glossary, filters: { project, runIds } });
    for (const note of searchNotes(found)) tell(note);
    lists.push(found.ids);
  }
  if (picks.class !== undefined) {
    lists.push(await (await import('../../analysis/classes/classed-papers.ts')).idsOfClass(db, picks.class));
  }
  if (screened) {
    const { screenedProject, screeningProgress } = await import('../../screening/decisions.ts');
    const { ids, decisions } = await screeningProgress(db, await screenedProject(db, { project, runIds }));
    if (decisions.size === 0) {
      throw new InputError(
        'Nothing has been screened here. Name the project with --project, or screen it in "siku serve".',
      );
    }
    lists.push(ids[screened]);
  }
  const [first, ...others] = lists;
  const sets = others.map((ids) => new Set(ids));
  return first?.filter((id) => sets.every((set) => set.has(id)));
}

/** The query, which may be typed by itself or with `--query`. */
export function queryOf({ words, query }: { words?: string[]; query?: string }): string | undefined {
  if (words?.length && query !== undefined) {
    throw new InputError('Give the query either by itself or with --query, in quotes if it has spaces.');
  }
  return query ?? words?.join(' ');
}
