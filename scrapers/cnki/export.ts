import { say } from '../../src/words/message.ts';
import type { BrowserVisit, Exported, Hit } from '../contract.ts';
import { ask, type Look, opening, type Site } from '../kit/drive/ask.ts';
import { webAddress } from '../kit/text/links.ts';
import { posting, SEARCH_PATH } from './post-search.ts';
import { readExport } from './read-export.ts';
import type { SelectorName } from './selectors.ts';
import { siteOf } from './walls.ts';

/** What the site's own export page asks for. */
export const RECORDS_AN_EXPORT = 20;
const EXPORT_PATH = '/dm8/api/ShowExport';
const NOT_GRANTED: Exported = { records: [], refusal: say('exportNotGranted') };

const lookForPage: Look<{ state: 'open' }> = async (traffic, isLate) =>
  !traffic.isRefused(isLate) && traffic.isParsed ? { state: 'open' } : undefined;

/** A 401 or 403 speaks of the account, and not of the pace. Any other error status is thrown. */
const lookForReply: Look<{ state: 'answered'; text: string } | { state: 'refused' }> = async (traffic, isLate) => {
  if ([401, 403].includes(traffic.refusal?.status() ?? 0)) return { state: 'refused' };
  const reply = !traffic.isRefused(isLate) && !traffic.isAwaiting('data') && traffic.replies.at(-1);
  return reply ? { state: 'answered', text: reply.body.toString() } : undefined;
};

/** Asks for the EndNote records of some rows of one list, from a page of the site that listed them. */
export async function askExport(visit: BrowserVisit<SelectorName>, hits: Hit[]): Promise<Exported> {
  const { page, selectors } = visit;
  const { url, referer = '' } = hits[0]?.link ?? {};
  const ids = hits.flatMap(({ link }) => link?.exportId ?? []);
  if (!SEARCH_PATH.test(referer)) return NOT_GRANTED;
  const root = referer.replace(SEARCH_PATH, '');
  if (!page.url().startsWith(`${root}/`)) {
    // With a keyword in its address, the page would search again.
    const open = opening(page, referer.replace(/&korder=.*/, ''));
    if ((await ask(visit, siteOf(selectors), open, lookForPage)).state !== 'open') return NOT_GRANTED;
  }
  const body = new URLSearchParams({
    FileName: ids.join(),
    DisplayMode: 'EndNote',
    OrderParam: '0',
    OrderType: 'desc',
    SelectField: '',
    PageIndex: '1',
    PageSize: String(RECORDS_AN_EXPORT),
    language: 'CHS',
    uniplatform: webAddress(url)?.searchParams.get('uniplatform') ?? 'NZKPT',
  }).toString();
  const site: Site = {
    ...siteOf(selectors),
    requestKind: ({ pathname }) => (pathname.endsWith(EXPORT_PATH) ? 'data' : undefined),
    awaitsScripts: false,
  };
  const answer = await ask(visit, site, posting(page, root + EXPORT_PATH, body), lookForReply);
  const exported = answer.state === 'answered' && readExport(answer.text, selectors, hits);
  return exported || NOT_GRANTED;
}
