import { loadPage } from '../../../scrapers/kit/text/load-page.ts';
import { decodeText } from '../../read-text.ts';
import { type Article, readArticle } from './read-article.ts';

/** In a call of its own, so that the first tree can be freed while the second is built. */
const serialised = (html: string): string => loadPage(html).html();

/** A page in a file. Its bytes tell its encoding, as a saved page often keeps a declaration that is no longer true. */
export function readSavedPage(bytes: Uint8Array, name: string, url?: string): Article {
  return readArticle(serialised(decodeText(bytes, name)), url);
}
