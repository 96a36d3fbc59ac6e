import type { CheerioAPI } from 'cheerio';
import type { PaperRecord } from '../../src/paper/record.ts';
import type { Hit } from '../contract.ts';
import { splitList, withoutEmpty } from '../kit/text/clean-text.ts';
import { type Elements, textOf, textPieces } from '../kit/text/elements.ts';
import { readAffiliations, splitNames } from '../kit/text/people.ts';
import { readDate, readDoi } from '../kit/text/values.ts';
import type { CqvipSelectors } from './selectors.ts';
import { identifyAddress } from './urls.ts';

/** Reads a detail page, if it is one. No capture exists, so only what a label names is taken. */
export function readDetail($: CheerioAPI, selectors: CqvipSelectors, address?: string): Hit | undefined {
  const page = $.root();
  const title = textOf(page.find(selectors.detailTitle));
  if (!title) return undefined;
  const values = new Map<string, Elements>();
  for (const row of page.find(selectors.detailRow)) {
    const value = $(row).clone();
    const label = textOf(value.find(selectors.detailLabel).first().remove()).replace(/[\s:：]/g, '');
    if (label === '作者') value.find('sup').remove();
    if (!values.has(label)) values.set(label, value);
  }
  const valueAt = (label: string): Elements => values.get(label) ?? page.children().slice(0, 0);
  const text = (label: string): string => textOf(valueAt(label));
  const items = (label: string): string[] =>
    splitList(textPieces(valueAt(label))).filter((item) => /\p{L}/u.test(item));
  const origin = text('来源');
  const { type, ...identity } = identifyAddress(address) ?? {};
  const record = withoutEmpty<PaperRecord>({
    title,
    type,
    authors: textPieces(valueAt('作者')).flatMap(splitNames),
    ...readAffiliations(items('机构')),
    abstract: text('摘要'),
    keywords: items('关键词'),
    venue: text('会议名称') || /《([^《》]+)》/.exec(origin)?.[1] || items('来源')[0]?.replace(/ ?\d{4}年.*/, ''),
    ...(/\d{4}年/.test(origin) && { year: Number(/(\d{4})年/.exec(origin)?.[1]) }),
    ...readDate(text('公开(公告)日')),
    volume: /(\d{1,4}) ?卷/.exec(origin)?.[1],
    issue: /(\w{1,6}) ?期/.exec(origin)?.[1],
    doi: readDoi(text('DOI')),
    issn: /\d{4}-\d{3}[\dX]/i.exec(page.find(selectors.detailJournalBox).text())?.[0],
    funds: items('基金').map((name) => name.replace(/[.。]$/, '')),
    supervisors: items('导师'),
    place: text('会议地点'),
    classCodes: [...items('中图分类号'), ...items('IPC分类号')].flatMap((code) => /^[A-Z][\w.+/-]*/.exec(code) ?? []),
  });
  return { ...identity, record };
}
