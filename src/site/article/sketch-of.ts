import { createHash } from 'node:crypto';
import type { Sketch } from '../../../db/pages/visits.ts';
import type { Article } from './read-article.ts';

/** What changes from one view of a page to the next: a count of readers, or the time at which it was served. */
const PASSING = new RegExp(
  [
    /(浏览|阅读|点击|访问)(量|数|次数)?[:： ]{0,3}\d[\d,]{0,12}/,
    /\b(views|readers|visits|visitors|hits):? \d[\d,]{0,12}/,
    /\d[\d,]{0,12} ?((views|readers|visits|visitors|hits)\b|[次人](浏览|阅读))/,
    /(\b(generated|printed|rendered|served)( at| on| in)?|(打印|当前)时间)[:： ]{1,3}\d[\d:./TZ -]{0,30}/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
);

/**
 * The same for a page and its copies, such as a print view or a mirror. Any other difference makes another page:
 * notices written from one template differ only in a name or a figure.
 */
export function sketchOf({ title, date, author, text }: Omit<Article, 'markup'>): Sketch {
  const lasting = text.replace(/\s+/g, ' ').replace(PASSING, '');
  const hash = createHash('sha1')
    .update(JSON.stringify([title, date, author, lasting]))
    .digest();
  return [hash.readUIntBE(0, 6), hash.readUIntBE(6, 6)];
}
