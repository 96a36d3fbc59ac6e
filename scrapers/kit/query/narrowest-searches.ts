import { InputError } from '../../../src/errors.ts';
import type { Query } from '../../../src/paper/query.ts';
import { say } from '../../../src/words/message.ts';
import type { Search, Source, Translation } from '../../contract.ts';
import { blocksOf, replacing } from './alternatives.ts';
import { asksForWords, conditionsOf, TooLongError } from './conditions.ts';

/** A site's requests for one day. */
const MOST_SEARCHES = 1000;

type Translator = Pick<Source, 'translate' | 'label' | 'labels'>;

function attempt(source: Translator, search: Search): Translation | InputError {
  try {
    return source.translate(search);
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** The blocks that `sent` leaves out, though the site could be asked for each of their alternatives. */
function unsentBlocks(source: Translator, search: Search, sent: Translation): ReturnType<typeof blocksOf> {
  const changesText = (other: Search): boolean => {
    const translation = attempt(source, other);
    return translation instanceof InputError || translation.text !== sent.text;
  };
  return blocksOf(search).filter(
    (block) =>
      !changesText(replacing(search, block)) &&
      block.parts.every((branch) => changesText(replacing(search, block, branch))),
  );
}

/**
 * The searches whose union answers one, each as narrow as the source allows. A site with no OR is asked for every
 * combination of one word from each block, and a query that is too long for a site has its largest block halved.
 * Blocks that would take the count past `room` are left to the local filter, the largest first.
 */
export function narrowestSearches(source: Translator, search: Search, room = MOST_SEARCHES): Search[] {
  const tooMany = (): InputError =>
    new InputError(say('tooManySearches', { source: source.labels ?? source.label, most: MOST_SEARCHES }));
  const split = (block: Query, branches: Query[]): Search[] => {
    if (branches.length > room) throw tooMany();
    return branches.flatMap((branch) =>
      narrowestSearches(source, { ...replacing(search, block, branch), isOneOfMany: true }, room / branches.length),
    );
  };
  const sent = attempt(source, search);
  if (sent instanceof InputError) {
    const block = blocksOf(search).at(sent instanceof TooLongError ? -1 : 0);
    if (!block) throw sent;
    if (!(sent instanceof TooLongError)) return split(block, block.parts);
    const half = block.parts.length >> 1;
    return split(block, [
      { kind: 'or', parts: block.parts.slice(0, half) },
      { kind: 'or', parts: block.parts.slice(half) },
    ]);
  }
  const unsent = sent.unexpressed.length > 0 ? unsentBlocks(source, search, sent) : [];
  const [block] = unsent;
  if (!block) return [search];
  if (block.parts.length * (sent.searches ?? 1) <= room) return split(block, block.parts);
  // All the results of one block are more than a review can read through.
  if (conditionsOf(search).filter(asksForWords).length - unsent.length < 2) throw tooMany();
  return [search];
}
