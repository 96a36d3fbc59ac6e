import { parseHTML } from 'linkedom';
import { loadPage, MAX_ELEMENTS, pageCounter } from '../../../scrapers/kit/text/load-page.ts';
import { decodeText } from '../../read-text.ts';
import { articleLines, isProse, isWholeStory, linesUnder, mainLines, withoutMargins } from './find-body.ts';
import { findAuthor, findDate, type Layout } from './find-credits.ts';
import { findHeadline } from './find-headline.ts';
import { type Line, lengthOf, linesOf } from './lines-of.ts';
import { markupOf } from './markup-of.ts';
import { readDay } from './read-day.ts';
import { readMetadata } from './read-metadata.ts';
import { removeUnread } from './remove-unread.ts';
import { trimBody } from './trim-body.ts';

/** A body that begins this many lines past the text under the headline is some other part of the page. */
const STRAY_LINES = 25;
/** linkedom makes a node of each escaped sign, too. */
const NODE_START = /<(?:[a-z]|!--)|&(?:amp|lt|gt|nbsp);/gi;
const DATELINE = /^.{0,30}((来源|作者|时间|日期)\s*[:：]|\d{4}[-/年]\d\d?[-/月]\d\d?日? ?\d\d:\d\d)[^。]{0,80}$/;

export interface Article {
  title: string;
  /** YYYY-MM-DD. */
  date: string | null;
  /** The author, or the origin that the page credits. */
  author: string | null;
  /** A paragraph a line. */
  text: string;
  /** The text with its headings, lists, tables, code and links, as HTML. Null where it has none. */
  markup: string | null;
}

function bodySpan(lines: Line[], body: Line[]): Pick<Layout, 'bodyAt' | 'bodyEnd'> {
  const prose = body.filter(isProse);
  const texts = new Set((prose.length > 0 ? prose : body).map(({ text }) => text));
  const isBody = ({ text }: Line): boolean => texts.has(text);
  return { bodyAt: Math.max(0, lines.findIndex(isBody)), bodyEnd: lines.findLastIndex(isBody) + 1 };
}

/** Readability weighs text alone. The headline shows when it took the wrong block, or missed the opening of the right one. */
function anchored(article: Line[], { lines, headlineAt, bodyAt, bodyEnd }: Layout): Line[] {
  const under = headlineAt === undefined ? [] : linesUnder(lines, headlineAt);
  if (!under[0] || lengthOf(under) < 50) return article;
  const [start, end] = [lines.indexOf(under[0]), lines.indexOf(under[0]) + under.length];
  if (article.length === 0 || bodyEnd <= start || bodyAt > end + STRAY_LINES) return under;
  const taken = new Set(article.map(({ text }) => text));
  const missed = (from: number, to: number): Line[] =>
    lines.slice(from, to).filter((line) => isProse(line) && !taken.has(line.text));
  const opening = missed(start, Math.min(bodyAt, end));
  const sequel = missed(bodyEnd, end);
  // A few lines more are captions and notices; many are a body that the page splits among several boxes.
  return [...(lengthOf(opening) > 100 ? opening : []), ...article, ...(lengthOf(sequel) > 400 ? sequel : [])];
}

/**
 * The title, date, author and body of a page, given as a browser serialises it.
 * @example readArticle(await page.content(), page.url()).title
 */
export function readArticle(html: string, url?: string): Article {
  const countNode = pageCounter(MAX_ELEMENTS, 'pageElementsAndSigns');
  for (const _ of html.matchAll(NODE_START)) countNode();
  const { document } = parseHTML(html);
  const metadata = readMetadata(document);
  const stated = document.head.querySelector('base[href]')?.getAttribute('href');
  const base = stated && URL.canParse(stated, url) ? new URL(stated, url).href : url;
  removeUnread(document.body);

  const lines = linesOf(document.body);
  const main = mainLines(document, lines);
  const article = articleLines(document, lines);
  const span = bodySpan(lines, article.length > 0 ? article : main.lines);
  const { title, at: headlineAt } = findHeadline(lines, span.bodyAt, metadata);
  const layout = { lines, headlineAt, ...span };
  const date = findDate(layout, metadata, url);

  const story = (): Line[] => trimBody(anchored(article, layout), lines);
  // A manual or an index is no article: its lists, tables and code are what it has to say.
  const isArticle =
    date !== null ||
    (metadata.claimsArticle && isWholeStory(story(), main.lines)) ||
    (!main.isMarked && lengthOf(article) > Math.max(500, lengthOf(main.lines) / 2));
  const page = main.isMarked ? main.lines : withoutMargins(main.lines, lines[headlineAt ?? -1]);
  const body = [isArticle ? story() : [], page, lines].find(({ length }) => length > 0) ?? [];
  const isHead = ({ text }: Line): boolean =>
    text === title || (isArticle && (DATELINE.test(text) || (text.length < 22 && readDay(text)?.before === '')));
  const own = body.slice(body.findIndex((line) => !isHead(line)));
  const text = own.map((line) => line.text).join('\n');
  return { title, date, author: findAuthor(layout, metadata), text, markup: markupOf(own, base) };
}

/** In a call of its own, so that the first tree can be freed while the second is built. */
const serialised = (html: string): string => loadPage(html).html();

/** A page in a file. Its bytes tell its encoding, as a saved page often keeps a declaration that is no longer true. */
export function readSavedPage(bytes: Uint8Array, name: string, url?: string): Omit<Article, 'markup'> {
  const { markup, ...article } = readArticle(serialised(decodeText(bytes, name)), url);
  return article;
}
