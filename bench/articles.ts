import { readSavedPage } from '../src/site/article/read-article.ts';
import { hasShared, NO_SHARED } from '../tests/support/shared.ts';
import { scoreOf, zytePages } from './support/zyte-pages.ts';

if (hasShared) {
  const pages = zytePages().map((page) => ({ ...page, found: readSavedPage(page.bytes(), page.name, page.url).text }));
  const sets = {
    all: pages,
    'studied first': pages.filter(({ isHeldOut }) => !isHeldOut),
    'set aside at first': pages.filter(({ isHeldOut }) => isHeldOut),
  };
  console.table(
    Object.entries(sets).map(([set, some]) => ({
      set,
      pages: some.length,
      ...Object.fromEntries(Object.entries(scoreOf(some)).map(([name, share]) => [name, share.toFixed(3)])),
    })),
  );
} else console.log(`Skipped: ${NO_SHARED}.`);
