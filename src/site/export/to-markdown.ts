import { tables } from '@joplin/turndown-plugin-gfm';
import TurndownService from 'turndown';

/** A site's text stays text: it can bring no link, picture, heading or HTML that its markup did not have. */
export const literal = (text: string): string =>
  text
    .replace(/[\\`*_[\]<&~]|!$/g, '\\$&')
    .replace(/^(\s*)([#>+=-])/, '$1\\$2')
    .replace(/^(\s*\d+)([.)])(?= |$)/, '$1\\$2');

const converter = new TurndownService({ headingStyle: 'atx', codeBlockStyle: 'fenced', bulletListMarker: '-' }).use(
  tables,
);
// Turndown's own lets `<` through, so text about HTML would become HTML.
converter.escape = literal;

/** GitHub's Markdown, from a page's stored markup. */
export const toMarkdown = (markup: string): string => converter.turndown(markup);
