import { decodeText } from '../../src/read-text.ts';
import type { ApiSource, BrowserSource, Reading, Selectors, SourceFacts } from '../contract.ts';
import { type Walls, wallOn } from './drive/ask.ts';

type Own<Kind> = Omit<Kind, 'kind' | 'name' | 'label' | 'labels' | 'parse' | 'wall'>;

/** A built-in API. `read` is given a reply's text. */
export function apiSource<Plan>(
  { name, labels }: SourceFacts,
  { read, ...own }: Own<ApiSource<Plan>> & { read(text: string): Reading },
): ApiSource<Plan> {
  return { kind: 'api', name, label: labels.en, labels, ...own, parse: (body) => read(decodeText(body, 'The reply')) };
}

interface PageReader<Name extends string> {
  read(body: Uint8Array, selectors: Selectors<Name>, url?: string): Reading;
  siteOf(selectors: Selectors<Name>): Walls;
}

/** A built-in site. `read` and `siteOf` are given its selectors with the user's own in place. */
export function browserSource<Plan, Name extends string>(
  { name, labels }: SourceFacts,
  { read, siteOf, ...own }: Own<BrowserSource<Plan, Name>> & PageReader<Name>,
): BrowserSource<Plan, Name> {
  return {
    kind: 'browser',
    name,
    label: labels.en,
    labels,
    ...own,
    parse: (body, options) => read(body, { ...own.selectors, ...options?.selectors }, options?.url),
    wall: (page, overrides) => wallOn(page, siteOf({ ...own.selectors, ...overrides })),
  };
}
