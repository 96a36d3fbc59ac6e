import type { Source, Terms } from '../../scrapers/contract.ts';
import { type Explanation, explainFor } from '../crawl/plan/explain.ts';
import { termsOf } from '../crawl/plan/read-terms.ts';
import { InputError } from '../errors.ts';
import { hasHan } from '../paper/fold.ts';
import type { Query } from '../paper/query.ts';
import type { Lead } from './leads.ts';

/** None where the source cannot be asked this. */
function tryExplain(source: Source, terms: Terms): Explanation[] {
  try {
    return explainFor(source, { searches: [terms] });
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** Ids go to the source that gave them. DOIs go to one English source that looks them up, since any other would only repeat it. */
function referenceSearches(references: string[], sources: Source[]): Explanation[] {
  const byId = sources.flatMap((source) => {
    const ids = references
      .filter((cited) => cited.startsWith(`${source.name}:`))
      .map((cited) => cited.slice(source.name.length + 1));
    const text = ids.length > 0 && source.queryForIds?.(ids);
    return text ? tryExplain(source, { kind: 'verbatim', text }) : [];
  });
  const parts = references
    .filter((cited) => cited.startsWith('10.'))
    .map((text): Query => ({ kind: 'term', field: 'doi', text, quoted: false }));
  const byDoi = sources
    .filter(({ language }) => language === 'en' && parts.length > 0)
    .map((source) => tryExplain(source, { kind: 'query', query: { kind: 'or', parts } }))
    .find((searches) => searches.length > 0 && searches.every(({ filteredLocally }) => filteredLocally.length === 0));
  return [...byId, ...(byDoi ?? [])];
}

/** What each source is asked in order to follow a lead. Nothing, where none of them can take it. */
export function searchesForLead({ via: { kind, text }, references }: Lead, sources: Source[]): Explanation[] {
  if (references) return referenceSearches(references, sources);
  if (kind === 'topic') return sources.flatMap((source) => explainFor(source, { searches: [termsOf(text)] }));
  const terms: Terms = { kind: 'keywords', keywords: [text], field: kind === 'author' ? 'author' : 'subject' };
  return sources
    .filter(({ language }) => language === 'zh' || !hasHan(text))
    .flatMap((source) => tryExplain(source, terms));
}
