import type { Explanation } from '../crawl/plan/explain.ts';
import { groupBy } from '../paper/group-by.ts';
import { print, printJson } from './output.ts';

const headingOf = ({ label, where, field, sort }: Explanation): string =>
  `${label} (${where}; field: ${field}; sort: ${sort})`;

/** Each translation stands on a line of its own, ready to paste. */
export function printExplanations(explanations: Explanation[], { json }: { json?: boolean }): void {
  if (json) {
    printJson(explanations.map(({ search, ...explanation }) => explanation));
    return;
  }
  const blocks = [...groupBy(explanations, headingOf)].map(([heading, alike]) => {
    const notes = [...new Set(alike.flatMap(({ notes }) => notes))].map((note) => `Note: ${note}`);
    return [heading, ...alike.map(({ text }) => text), ...notes].join('\n');
  });
  const needs = [...groupBy(explanations, ({ label }) => label)].map(([label, own]) => {
    const count = own.reduce((sum, { searches }) => sum + searches, 0);
    return `${label} needs ${count} search${count === 1 ? '' : 'es'}.`;
  });
  print([...blocks, needs.join('\n')].join('\n\n'));
}
