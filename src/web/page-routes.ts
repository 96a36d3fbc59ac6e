import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { html } from 'hono/html';
import { getPaper } from '../../db/papers/read.ts';
import { SetupError } from '../errors.ts';
import { abstractOf, dateOf, keywordsOf, pageRangeOf, urlOf } from '../formats/export/paper-parts.ts';
import type { Paper, PaperType } from '../paper/record.ts';
import type { WebContext } from './context.ts';

/** Zotero tells a paper's type by which of these it has. */
const VENUE_TAGS: Partial<Record<PaperType, string>> = {
  journal: 'journal_title',
  conference: 'conference_title',
  thesis: 'dissertation_institution',
  chapter: 'inbook_title',
};

/** The other types have no `citation_` tag, but Zotero reads its own names for them from Dublin Core. */
const ZOTERO_TYPES: Partial<Record<PaperType, string>> = {
  thesis: 'thesis',
  newspaper: 'newspaperArticle',
  patent: 'patent',
  book: 'book',
  standard: 'standard',
  preprint: 'preprint',
};

/** The names and contents of the meta tags that Zotero's connector reads. */
function citationTags(paper: Paper): [name: string, content: string][] {
  const { first, last } = pageRangeOf(paper);
  const venueTag = VENUE_TAGS[paper.type];
  const highwire = {
    title: paper.title,
    author: paper.authors,
    editor: paper.editors,
    publication_date: dateOf(paper, '/'),
    ...(venueTag && { [venueTag]: paper.venue }),
    volume: paper.volume,
    issue: paper.issue,
    firstpage: first,
    lastpage: last,
    doi: paper.doi,
    issn: paper.issn,
    pmid: paper.pmid,
    publisher: paper.publisher,
    abstract: abstractOf(paper),
    keywords: keywordsOf(paper).join('; '),
    language: paper.language,
    public_url: urlOf(paper),
  };
  const tags = [
    ...Object.entries(highwire).map(([name, value]) => [`citation_${name}`, value] as const),
    ['DC.type', ZOTERO_TYPES[paper.type]] as const,
    ['prism.publicationName', venueTag ? null : paper.venue] as const,
  ];
  return tags.flatMap(([name, values]) => [values].flat().flatMap((value) => (value ? [[name, value]] : [])));
}

const PUBLIC = fileURLToPath(new URL('./public/', import.meta.url));
const INDEX = join(PUBLIC, 'index.html');

/** Serves the built page at every address without a file ending; the page itself picks the view. */
export function pageRoutes({ db }: WebContext): Hono {
  if (!existsSync(INDEX)) throw new SetupError('The web page has not been built; run "npm run build".');
  const routes = new Hono();

  routes.get('/assets/*', async (c, next) => {
    await next();
    // A file's name holds a hash of its content.
    if (c.res.ok) c.header('Cache-Control', 'private, max-age=31536000, immutable');
  });
  routes.get('/assets/*', serveStatic({ root: PUBLIC }));

  routes.get('/papers/:id{[0-9]{1,15}}', async (c) => {
    const id = Number(c.req.param('id'));
    const [paper, shell] = await Promise.all([getPaper(db, id), readFile(INDEX, 'utf8')]);
    if (!paper) return c.html(shell, 404);
    if (paper.id !== id) return c.redirect(`/papers/${paper.id}`);
    const tags = citationTags(paper).map(([name, content]) => html`\n<meta name="${name}" content="${content}">`);
    const head = await html`<title>${paper.title}</title>${tags}`;
    // A function, so that `$&` in a title is no pattern.
    return c.html(shell.replace(/<title>.*?<\/title>/, () => String(head)));
  });

  routes.get('*', async (c) => {
    if (c.req.path.includes('.') || c.req.path.startsWith('/api/')) return c.notFound();
    return c.html(await readFile(INDEX, 'utf8'));
  });
  return routes;
}
