import TurndownService from 'turndown';

/** A site's text stays text: it can bring no link, picture, heading or HTML that its markup did not have. */
export const literal = (text: string): string =>
  text
    .replace(/[\\`*_[\]<&~]|!$/g, '\\$&')
    .replace(/^(\s*)([#>+=-])/, '$1\\$2')
    .replace(/^(\s*\d+)([.)])(?= |$)/, '$1\\$2');

const converter = new TurndownService({ headingStyle: 'atx', codeBlockStyle: 'fenced', bulletListMarker: '-' });
// Turndown's own lets `<` through, so text about HTML would become HTML.
converter.escape = literal;

/** A table that does not open with a row of headings gets an empty one, which Markdown requires. */
function tableOf(table: HTMLTableElement): string {
  const rows = Array.from(table.querySelectorAll('tr'), (row) => Array.from(row.childNodes) as HTMLElement[]);
  const width = rows.reduce((most, { length }) => Math.max(most, length), 0);
  const lineOf = (cells: string[]): string =>
    `| ${Array.from({ length: width }, (_, at) => cells[at] ?? '').join(' | ')} |`;
  const lines = rows.map((cells) => lineOf(cells.map((cell) => converter.turndown(cell).replaceAll('|', '\\|'))));
  const head = rows[0]?.some(({ nodeName }) => nodeName === 'TH') ? lines.shift() : lineOf([]);
  return `\n\n${[head, lineOf(Array(width).fill('---')), ...lines].join('\n')}\n\n`;
}

// The time of the usual plug-in for tables grows with the square of the rows.
converter.addRule('row', { filter: 'tr', replacement: () => '' });
converter.addRule('table', { filter: 'table', replacement: (_content, table) => tableOf(table as HTMLTableElement) });

/** GitHub's Markdown, from a page's stored markup. */
export const toMarkdown = (markup: string): string => converter.turndown(markup);
