import type { Hit } from '../contract.ts';
import type { Fallback } from '../kit/fallback/route.ts';
import { RowIds } from './read-list.ts';
import type { ChaoxingPlan } from './translate.ts';
import { articleUrl, SITE, searchUrl } from './urls.ts';

export const fallback: Fallback<ChaoxingPlan> = {
  routeOf: ({ plan }) => ({
    searches: plan.searches.map((text) => ({
      text,
      url: searchUrl(text, 1),
      urlOfPage: (page) => searchUrl(text, page),
      form: { url: `${SITE}/` },
    })),
  }),

  identifier() {
    const ids = new RowIds();
    return ({ record, link }) => {
      const row: Hit = {
        record: { ...record, type: 'journal' },
        ...(link && { url: articleUrl(link), link: { url: link } }),
      };
      return ids.give([row])[0] as Hit;
    };
  },
};
