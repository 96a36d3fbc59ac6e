import type { Selectors } from '../contract.ts';
import type { Field } from './field-schema.ts';
import type { Fields, Recipe } from './schema.ts';

const capital = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

/** A recipe with each of its selectors passed through `swap`, under the name that the config and `siku doctor` know. */
function mapSelectors(recipe: Recipe, swap: (name: string, css: string) => string): Recipe {
  const { search, list, paging, detail, signs } = recipe;
  const one = (name: string, css: string | undefined): string | undefined => css && swap(name, css);
  const field = (name: string, rules: Field): Field =>
    rules.map((rule, at) => ({ ...rule, css: one(at === 0 ? name : `${name}${at + 1}`, rule.css) }));
  const fields = (prefix: string, all: Fields): Fields =>
    Object.fromEntries(Object.entries(all).map(([name, rules]) => [name, field(prefix + capital(name), rules)]));
  return {
    ...recipe,
    search: { ...search, box: one('searchBox', search.box), button: one('searchButton', search.button) },
    list: {
      ...list,
      ready: one('listReady', list.ready),
      rows: list.format === 'json' ? list.rows : swap('listRow', list.rows),
      total: list.total && field('listTotal', list.total),
      fields: fields('row', list.fields),
    },
    paging: paging && {
      ...paging,
      button: one('listNext', paging.button),
      link: one('listNext', paging.link),
      current: one('listPage', paging.current),
    },
    // A field may itself be named "ready".
    detail: detail && { ...detail, ready: one('detailIsReady', detail.ready), fields: fields('detail', detail.fields) },
    signs: {
      ...signs,
      empty: one('listEmpty', signs.empty),
      challenge: one('wallChallenge', signs.challenge),
      login: one('wallLogin', signs.login),
      gate: one('wallGate', signs.gate),
    },
  };
}

export function selectorsOf(recipe: Recipe): Selectors {
  const selectors: Record<string, string> = {};
  mapSelectors(recipe, (name, css) => {
    selectors[name] = css;
    return css;
  });
  return selectors;
}

export const withSelectors = (recipe: Recipe, selectors: Selectors = {}): Recipe =>
  mapSelectors(recipe, (name, css) => selectors[name] ?? css);

/** Recipes are written for cheerio, and Playwright has another name for one of its pseudo-classes. */
export const forPlaywright = (css: string): string =>
  `css=${css.replace(/:i?contains\(\s*(?:("[^"]*"|'[^']*')\s*|([^()"']*))\)/g, (_, quoted, bare) => `:has-text(${quoted ?? `"${bare}"`})`)}`;
