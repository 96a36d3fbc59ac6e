import type { JSX } from 'preact';
import type { SearchResult } from '../../../search/search-types.ts';
import { link } from '../shell/address.ts';
import { selection } from './selection.ts';
import { t } from './words.ts';

/** What was searched beyond the words typed, what was left out, and the switch for the glossary. */
export function Expansions({ result }: { result: SearchResult }): JSX.Element | null {
  const { expansions, hints, undated } = result;
  const isOff = selection().get('glossary') === 'false';
  if (expansions.length + hints.length + undated === 0 && !isOff) return null;
  return (
    <p class="row muted small">
      {hints.map(({ kind, typed, meant }) => (
        <span key={typed}>{t.hints[kind](typed, meant)}</span>
      ))}
      {undated > 0 && <span>{t.undated(undated)}</span>}
      {expansions.map(({ term, kind, into }) => (
        <span key={kind + term}>{t.expanded[kind](term, into.join(' / '))}</span>
      ))}
      {expansions.some(({ kind }) => kind === 'synonyms') && (
        <a href={link('/', { glossary: 'false' }, selection())}>{t.withoutGlossary}</a>
      )}
      {isOff && <span>{t.glossaryOff}</span>}
      {isOff && <a href={link('/', { glossary: null }, selection())}>{t.withGlossary}</a>}
    </p>
  );
}
