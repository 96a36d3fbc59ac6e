import type { BrowserVisit } from '../contract.ts';
import { awaitGrid, type Grid } from './judge.ts';
import type { SelectorName } from './selectors.ts';
import type { CnkiPlan } from './translate.ts';

/** The largest of the site's page sizes. */
export const LARGEST_PAGE = 50;
const SEARCH_PATH = /\/kns8s\/.*/i;

/** Asks for one page of a search. `turnToken` is from the reply before. */
export type PostPage = (page: number, turnToken?: string) => Promise<Grid | undefined>;

/**
 * Sends the requests that the expert form would, from a search page, for when that form cannot be worked. The type,
 * order and size go in the request, since no list is drawn. Undefined where the tab shows no search page.
 */
export async function postSearch(
  visit: BrowserVisit<SelectorName>,
  { text, tab, order }: CnkiPlan,
): Promise<PostPage | undefined> {
  const { page, selectors } = visit;
  const attributeOf = (name: SelectorName, attribute: string): Promise<string | null | undefined> =>
    page.locator(selectors[name]).evaluateAll(([first], key) => first?.getAttribute(key), attribute);
  const Classid = await (tab ? attributeOf(tab.selector, 'classid') : attributeOf('searchClass', 'value'));
  if (!Classid || !SEARCH_PATH.test(page.url())) return undefined;
  const expert = { Key: 'Expert', Title: '', Field: 'EXPERT', Operator: 0, Logic: 0, Value: text };
  const query = {
    Platform: '',
    Resource: (tab && (await attributeOf(tab.selector, 'resource'))) || 'CROSSDB',
    Classid,
    Products: '',
    QNode: { QGroup: [{ Key: 'Subject', Title: '', Logic: 0, Items: [expert], ChildItems: [] }] },
    ExScope: 1,
    SearchType: 4,
    Rlang: 'BOTH',
    // With a single database, naming the others finds nothing.
    KuaKuCode: (!tab && (await attributeOf('searchDatabases', 'value'))) || '',
    Expands: {},
  };
  const url = page.url().replace(SEARCH_PATH, '/kns8s/brief/grid');
  const headers = {
    'content-type': 'application/x-www-form-urlencoded; charset=UTF-8',
    'x-requested-with': 'XMLHttpRequest',
  };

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
    // The reply, or the failure, is read off the network like any other.
    const act = (): Promise<void> =>
      page.evaluate(([address, init]) => void fetch(address, init).then((reply) => reply.text()), [
        url,
        { method: 'POST', headers, body },
      ] as const);
    return awaitGrid(visit, { text, page: pageNumber, act });
  };
}
