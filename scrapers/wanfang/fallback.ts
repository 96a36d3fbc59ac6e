import type { Fallback } from '../kit/fallback/route.ts';
import { LARGEST_PAGE } from './controller.ts';
import type { Plan } from './translate.ts';
import { HOME_URL, identifyAddress, identifyId } from './urls.ts';

export const fallback: Fallback<Plan> = {
  routeOf: ({ text, plan: { url, years, types } }) => ({
    searches: [{ text, url: `${url}&p=1&s=${LARGEST_PAGE}`, ...(!years && !types && { form: { url: HOME_URL } }) }],
    filters: { years, types },
  }),

  // A title is no link here. The row holds its paper's id out of sight.
  identifier:
    () =>
    ({ record, link, attributes, texts }) => {
      const ids = [...texts, ...attributes.map(([, value]) => value)].filter((text) => !/\s/.test(text));
      const paper = identifyAddress(link) ?? ids.map(identifyId).find((one) => one && identifyAddress(one.url));
      if (!paper) return { record, link: link ? { url: link } : undefined };
      const { id, url, type } = paper;
      return { id, url, link: { url }, record: { ...record, type } };
    },
};
