import type { Page } from 'playwright';
import type { BrowserVisit } from '../contract.ts';
import type { Act } from '../kit/drive/ask.ts';
import { JOURNAL_CODES } from './journal-facet.ts';
import { awaitGrid, type Grid } from './judge.ts';
import type { SelectorName } from './selectors.ts';
import type { CnkiPlan } from './translate.ts';

/** The largest of the site's page sizes. */
export const LARGEST_PAGE = 50;
export const SEARCH_PATH = /\/kns8s\/.*/i;
const AJAX_HEADERS = {
  'content-type': 'application/x-www-form-urlencoded; charset=UTF-8',
  'x-requested-with': 'XMLHttpRequest',
};
/** The search box's operator for each field that has another than `TOPRANK`. */
const OPERATORS: Record<string, string> = { KY: 'DEFAULT', AU: 'DEFAULT', AF: 'FUZZY' };

/** The act of posting a form as the site's own script does. The reply, or the failure, is read off the network. */
export const posting =
  (page: Page, url: string, body: string): Act =>
  () =>
    page.evaluate(([address, init]) => void fetch(address, init).then((reply) => reply.text()), [
      url,
      { method: 'POST', headers: AJAX_HEADERS, body },
    ] as const);

const group = (Key: string, Items: object[], ChildItems: object[] = []): object => ({
  Key,
  Title: '',
  Logic: 0,
  Items,
  ChildItems,
});

function groupsOf({ text: Value, fieldCode, journals }: CnkiPlan): object[] {
  const subject = fieldCode
    ? { Field: fieldCode, Operator: OPERATORS[fieldCode] ?? 'TOPRANK', Logic: 0, Value }
    : { Key: 'Expert', Title: '', Field: 'EXPERT', Operator: 0, Logic: 0, Value };
  const ticked = journals?.map((Title) => {
    const code = JOURNAL_CODES[Title];
    return { Key: code, Title, Logic: 1, Field: 'LYBSM', Operator: 'DEFAULT', Value: code };
  });
  return [group('Subject', [subject]), ...(ticked ? [group('SCDBGroup', [], [group('LYBSM', ticked)])] : [])];
}

/** Asks for one page of a search. `turnToken` is from the reply before. */
export type PostPage = (page: number, turnToken?: string) => Promise<Grid | undefined>;

/**
 * Sends the requests that a search page would, for when its expert form or facet cannot be worked. The filters,
 * order and size go in the request, since no list is drawn. Undefined where the tab shows no search page.
 */
export async function postSearch(visit: BrowserVisit<SelectorName>, plan: CnkiPlan): Promise<PostPage | undefined> {
  const { text, fieldCode, tab, journals, order } = plan;
  const { page, selectors } = visit;
  const attributeOf = (name: SelectorName, attribute: string): Promise<string | null | undefined> =>
    page.locator(selectors[name]).evaluateAll(([first], key) => first?.getAttribute(key), attribute);
  const Classid = await (tab ? attributeOf(tab.selector, 'classid') : attributeOf('searchClass', 'value'));
  if (!Classid || !SEARCH_PATH.test(page.url())) return undefined;
  const query = {
    Platform: '',
    Resource: (tab && (await attributeOf(tab.selector, 'resource'))) || 'CROSSDB',
    Classid,
    Products: '',
    QNode: { QGroup: groupsOf(plan) },
    ExScope: 1,
    SearchType: fieldCode ? 2 : 4,
    // The site offers 来源类别 only for Chinese papers.
    Rlang: journals ? 'CHINESE' : 'BOTH',
    // With a single database, naming the others finds nothing.
    KuaKuCode: (!tab && (await attributeOf('searchDatabases', 'value'))) || '',
    Expands: {},
  };
  const url = page.url().replace(SEARCH_PATH, '/kns8s/brief/grid');

  return (pageNumber, turnpage = '') => {
    const isFirst = pageNumber === 1;
    const body = new URLSearchParams({
      boolSearch: String(isFirst),
      QueryJson: JSON.stringify({ ...query, SearchFrom: isFirst ? 1 : 4 }),
      pageNum: String(pageNumber),
      pageSize: String(LARGEST_PAGE),
      sortField: order?.code ?? 'PT',
      sortType: 'desc',
      dstyle: 'listmode',
      aside: text,
      searchFrom: '资源范围：总库',
      language: 'CHS',
      ...(isFirst ? { CurPage: '1' } : { turnpage }),
    }).toString();
    return awaitGrid(visit, { text, page: pageNumber, act: posting(page, url, body) });
  };
}
