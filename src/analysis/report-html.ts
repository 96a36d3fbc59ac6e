import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { chunks } from '../../db/chunks.ts';
import type { Database } from '../../db/database.ts';
import { getPapers } from '../../db/papers/read.ts';
import { SetupError } from '../errors.ts';
import { urlOf } from '../formats/export/paper-parts.ts';
import type { Analysis, ReportData, ReportedPaper } from './analysis.ts';

const AUTHORS_SHOWN = 3;

function built(name: string): Promise<string> {
  return readFile(new URL(`./report/${name}`, import.meta.url), 'utf8').catch((cause) => {
    throw new SetupError('The report\'s charts have not been built; run "npm run build".', { cause });
  });
}

async function papersOf(db: Database, { trends }: Analysis): Promise<ReportData['papers']> {
  const listed: Record<number, ReportedPaper> = {};
  // Every paper is in one part of the overlap.
  for (const ids of chunks(trends.overlap.flatMap(({ papers }) => papers))) {
    for (const paper of await getPapers(db, ids)) {
      const authors =
        paper.authors.slice(0, AUTHORS_SHOWN).join(', ') + (paper.authors.length > AUTHORS_SHOWN ? ', …' : '');
      listed[paper.id] = [
        paper.title,
        [authors, paper.venue, paper.year].filter(Boolean).join(' · '),
        urlOf(paper) ?? '',
      ];
    }
    // A server answers others in between.
    await setImmediate();
  }
  return listed;
}

const allowed = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** One file with the charts of the Insights page and the papers behind them. It asks the network for nothing. */
export async function reportHtml(db: Database, analysis: Analysis): Promise<string> {
  const [code, style, papers] = await Promise.all([built('report.js'), built('report.css'), papersOf(db, analysis)]);
  const script = code.replace(/<(?=\/script|!--)/gi, '\\x3c');
  const data: ReportData = { analysis, papers };
  return `<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${allowed(script)}; style-src ${allowed(style)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>四库 Siku</title>
<style>${style}</style>
</head>
<body>
<noscript>The charts need JavaScript. 图表需要启用 JavaScript。</noscript>
<script type="application/json" id="data">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</body>
</html>
`;
}
