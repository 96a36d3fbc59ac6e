import { fellShort, type Report } from './report.ts';
import { sourceLabel, type Wording } from './wording.ts';

/** What a reader must know in order not to be misled by the counts. The text and the diagram both carry it. */
export function caveatsOf(
  { searches, sources, flow, askedTooWidely, doubtfulPairs, screening }: Report,
  words: Wording,
): string[] {
  const { notes } = words;
  const short = searches
    .filter((search) => fellShort(search) && search.state !== 'details')
    .map(({ source, taken, filtered, total }) => notes.short(sourceLabel(source, words), taken + filtered, total));
  const unsearched = searches.filter(
    ({ source, state }) => state === 'skipped' && !sources.some((one) => one.source === source),
  );
  const skipped = [...new Set(unsearched.map(({ source }) => sourceLabel(source, words)))];
  const [repeated = 0, missingDetails = 0, unchecked = 0] = (['repeated', 'missingDetails', 'unchecked'] as const).map(
    (name) => searches.reduce((total, search) => total + search[name], 0),
  );
  return [
    ...short,
    missingDetails > 0 && notes.missingDetails(missingDetails),
    skipped.length > 0 && notes.skipped(skipped.join(words.comma)),
    flow.unreadable > 0 && notes.unreadable(flow.unreadable),
    askedTooWidely > 0 && notes.askedTooWidely(askedTooWidely),
    unchecked > 0 && notes.unchecked(unchecked),
    repeated > 0 && notes.repeated(repeated),
    doubtfulPairs > 0 && notes.doubtful(doubtfulPairs),
    !!screening?.conflicts && notes.conflicts(screening.conflicts),
    !!screening?.decidedElsewhere && notes.decidedElsewhere(screening.decidedElsewhere),
  ].filter((note) => note !== false);
}
