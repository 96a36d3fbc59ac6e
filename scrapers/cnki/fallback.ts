import type { Fallback } from '../kit/fallback/route.ts';
import { isAboutTypes } from '../kit/query/filters.ts';
import { withoutEmpty } from '../kit/text/clean-text.ts';
import { DATABASE_NAME } from './read-list.ts';
import { BOX_PAGE, EXPERT_PAGE, MAINLAND, searchPath } from './search-form.ts';
import type { CnkiPlan } from './translate.ts';
import { identityOf, typeFieldsOf } from './urls.ts';

export const fallback: Fallback<CnkiPlan> = {
  routeOf({ plan: { text, fieldCode, tab, order, yearChecks } }) {
    const search = fieldCode
      ? {
          url: MAINLAND + searchPath(text, fieldCode),
          ...(fieldCode === 'SU' && { form: { url: MAINLAND + BOX_PAGE } }),
        }
      : { form: { url: MAINLAND + EXPERT_PAGE, isExpert: true } };
    return {
      searches: [{ text, ...search }],
      leavesOut: tab && isAboutTypes,
      isUnsorted: order !== undefined,
      doubtsEmpty: yearChecks !== undefined,
    };
  },

  // A row's link is a token that expires. The row names its paper by the parameters of the permanent address.
  identifier:
    () =>
    ({ record, link, attributes }) => {
      const named = [...attributes, ...(link ? new URL(link).searchParams : [])];
      const parameter = (name: RegExp): string => named.find(([key, value]) => value && name.test(key))?.[1] ?? '';
      const dbcode = parameter(/db-?code$/i) || parameter(/db-?name$/i);
      return {
        ...identityOf(dbcode, parameter(/file-?name$/i)),
        link: link ? { url: link } : undefined,
        record: {
          ...record,
          venue: DATABASE_NAME.test(record.venue ?? '') ? undefined : record.venue,
          ...withoutEmpty(typeFieldsOf(dbcode)),
        },
      };
    },
};
