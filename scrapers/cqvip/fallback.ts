import type { Fallback } from '../kit/fallback/route.ts';
import { USUAL_ORDER } from './controller.ts';
import type { Plan } from './translate.ts';
import { identifyAddress, ORIGIN, searchUrl } from './urls.ts';

export const fallback: Fallback<Plan> = {
  // Only the words of a search are in its address.
  routeOf: ({ text, plan: { sort = USUAL_ORDER } }) => ({
    searches: [{ text, url: searchUrl(text), form: { url: `${ORIGIN}/` } }],
    leavesOut: (condition) => condition.kind !== 'term' || condition.field !== 'any',
    isUnsorted: sort !== USUAL_ORDER,
  }),

  identifier:
    () =>
    ({ record, link }) => {
      const { id, url, type = record.type } = identifyAddress(link) ?? {};
      return { id, url, link: link ? { url: link } : undefined, record: { ...record, type } };
    },
};
