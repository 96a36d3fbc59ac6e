import type { Labels } from '../src/words/template.ts';
import type { SourceFacts } from './contract.ts';
import { IMPORTED } from './imported.ts';
import * as registry from './registry.ts';

export const BUILT_IN: readonly SourceFacts[] = Object.values(registry).sort(
  (one, other) => (one.order ?? Number.MAX_VALUE) - (other.order ?? Number.MAX_VALUE),
);
export const DEFAULT_SOURCES: readonly string[] = BUILT_IN.filter(({ isDefault }) => isDefault).map(({ name }) => name);

/** Those that Siku searches, and those whose files it imports. */
export const DATABASES: readonly SourceFacts[] = [...BUILT_IN, ...IMPORTED];
const BY_NAME = new Map(DATABASES.map((facts) => [facts.name, facts]));

/** Of a recipe or a user's own source, only the name is known. */
export const factsOf = (name: string): SourceFacts => BY_NAME.get(name) ?? { name, labels: { en: name, zh: name } };

export const labelsOf = (name: string): Labels => factsOf(name).labels;
