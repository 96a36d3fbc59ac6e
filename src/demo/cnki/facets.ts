import { html } from 'hono/html';
import { countBy } from '../engine/catalogue.ts';
import { seededRandom } from '../engine/faults.ts';
import type { Markup } from '../engine/page-script.ts';
import { isForeign, type StandInPaper } from '../papers/paper.ts';

/** The values of 来源类别, each with the share of journals that it holds here. No journal of the stand-in is in SCI. */
const CATEGORIES: [code: string, label: string, share: number][] = [
  ['P01', '北大核心', 0.6],
  ['P0209', 'CSSCI', 0.3],
  ['P0210', 'CSCD', 0.4],
  ['P13', 'AMI', 0.3],
  ['P12', 'WJCI', 0.3],
  ['P0202', 'EI', 0.2],
  ['P0201', 'SCI', 0],
];

/** The codes of the lists that a paper's journal is on. They are made up from its name. */
export function categoriesOf(paper: StandInPaper): string[] {
  if (paper.type !== 'journal' || !paper.venue || isForeign(paper)) return [];
  const random = seededRandom(paper.venue);
  return CATEGORIES.flatMap(([code, , share]) => (random() < share ? code : []));
}

function facet(field: string, title: string, entries: [value: string, label: string, count: number][]): Markup {
  const items = entries.map(
    ([value, label, count]) =>
      html`<li><input type="checkbox" value="${value}" text="${label}" title="${label}"> <a href="javascript:void(0)" title="${label}">${label}</a> <span>(${count})</span></li>`,
  );
  return html`<dl groupid="${field}" data-row><dt class="tit" groupid="${field}"><b>${title}</b></dt><dd field="${field}" tit="${title}"><div class="resultlist">${items.length > 0 ? html`<ul data-row>${items}</ul>` : html`<span>暂无分组结果</span>`}</div></dd></dl>`;
}

/** The facets beside a list. A value with no hits is not shown. */
export function facets(hits: StandInPaper[], hasCategories: boolean): Markup {
  const codes = hits.flatMap(categoriesOf);
  const categories = CATEGORIES.map(([code, label]): [string, string, number] => [
    code,
    label,
    codes.filter((one) => one === code).length,
  ]).filter(([, , count]) => count > 0);
  const years = countBy(hits, ({ year }) => year).map(([year, count]): [string, string, number] => [year, year, count]);
  return html`${hasCategories && facet('LYBSM', '来源类别', categories)}${facet('YE', '年度', years)}`;
}
