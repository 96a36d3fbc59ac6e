import { cleanText } from '../../../scrapers/kit/text/clean-text.ts';

/** What a page says of itself outside its text. Each list has the most trusted first. */
export interface Metadata {
  /** The last is the `<title>`. Any of them may carry the site's name. */
  titles: string[];
  siteName: string | undefined;
  published: string[];
  modified: string[];
  authors: string[];
  /** It calls itself an article. Some manuals do so too. */
  claimsArticle: boolean;
}

// ArticleTitle, PubDate and ContentSource are required of Chinese government sites.
const TITLE_NAMES = ['articletitle', 'citation_title', 'og:title', 'twitter:title', 'dc.title'];
const AUTHOR_NAMES = ['citation_author', 'author', 'article:author', 'dc.creator', 'contentsource', 'source'];
const PUBLISHED = /pub.*(date|time)|(date|time).*pub|release_?date/;
const DATED = /(^|[.:_-])(date|time|created|issued)$|create_?(at|date|time)/;
const MODIFIED = /modif|update/;

function linkedArticles(document: Document): Record<string, unknown>[] {
  return [...document.querySelectorAll('script[type="application/ld+json"]')].flatMap((script) => {
    try {
      const things = [JSON.parse(script.textContent ?? '')].flat().flatMap((thing) => thing['@graph'] ?? thing);
      return things.filter((thing) => thing.headline || thing.datePublished || thing.pubDate);
    } catch {
      return [];
    }
  });
}

const texts = (values: unknown[]): string[] =>
  values.map((value) => (typeof value === 'string' ? cleanText(value) : '')).filter(Boolean);

export function readMetadata(document: Document): Metadata {
  const metas = [...document.querySelectorAll('meta[content]')].flatMap((meta) =>
    ['name', 'property', 'itemprop'].flatMap((attribute) => {
      const name = meta.getAttribute(attribute)?.toLowerCase();
      return name ? [{ name, content: meta.getAttribute('content') }] : [];
    }),
  );
  const where = (test: (name: string) => boolean): unknown[] =>
    metas.filter(({ name }) => test(name)).map(({ content }) => content);
  const named = (names: string[]): unknown[] => names.flatMap((wanted) => where((name) => name === wanted));
  const articles = linkedArticles(document);
  const writers = articles.flatMap(({ author }) => author as { name?: string } | string | undefined);
  return {
    titles: texts([
      ...articles.map(({ headline }) => headline),
      ...named(TITLE_NAMES),
      document.querySelector('title')?.textContent,
    ]),
    claimsArticle: articles.length > 0 || named(['og:type']).includes('article'),
    siteName: texts(named(['og:site_name', 'sitename']))[0],
    published: texts([
      ...where((name) => PUBLISHED.test(name)),
      ...articles.map(({ datePublished, pubDate }) => datePublished ?? pubDate),
      ...where((name) => DATED.test(name) && !MODIFIED.test(name)),
    ]),
    modified: texts(where((name) => MODIFIED.test(name))),
    authors: texts([
      texts(writers.map((writer) => (typeof writer === 'string' ? writer : writer?.name))).join(', '),
      ...named(AUTHOR_NAMES),
    ]).filter((author) => !/^https?:|^[\d_]+$/.test(author)),
  };
}
