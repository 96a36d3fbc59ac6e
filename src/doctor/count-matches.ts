import type { Selectors } from '../../scrapers/contract.ts';
import { loadPage } from '../../scrapers/kit/text/load-page.ts';

export type Stage = 'search' | 'list' | 'next' | 'detail';

/** A selector's name says where it applies. One that says nothing is tried wherever there is content. */
const NAMES_AT: Record<Stage, RegExp> = {
  search: /^search/,
  list: /^(?!search|detail)/,
  next: /^list/,
  detail: /^(?!search|list|row|wall)/,
};

export interface Match {
  name: string;
  selector: string;
  /** The selector of the rows, for one that is relative to a row. */
  within?: string;
  count: number;
  sample: string;
}

/** How many nodes each selector of a stage matches in a page, and what the first of them holds. */
export function countMatches(html: string, selectors: Selectors, stage: Stage): Match[] {
  const $ = loadPage(html);
  const all = (css: string) => $.root().find(css);
  const rows = Object.entries(selectors).flatMap(([name, selector]) => (/^list\w*Row$/.test(name) ? selector : []));
  return Object.entries(selectors)
    .filter(([name]) => NAMES_AT[stage].test(name))
    .map(([name, selector]) => {
      const within = name.startsWith('row') && rows.length > 0 ? rows.join(', ') : undefined;
      // A recipe's row may be the very link that it reads.
      const nodes = within ? [...all(within).filter(selector), ...all(within).find(selector)] : [...all(selector)];
      const samples = nodes.slice(0, 20).map((node) => {
        const { value, content, placeholder, href, src } = node.attribs;
        return $(node).text().trim() || value || content || placeholder || href || src;
      });
      const sample = samples.find(Boolean) ?? (nodes[0] ? `<${nodes[0].name}>` : '');
      return { name, selector, within, count: nodes.length, sample: sample.replace(/\s+/g, ' ') };
    });
}
