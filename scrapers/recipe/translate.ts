import { InputError } from '../../src/errors.ts';
import type { Query } from '../../src/paper/query.ts';
import { say } from '../../src/words/message.ts';
import type { Search, Translation } from '../contract.ts';
import { conditionsOf, type Leaf, leavesOf, requireLength, requireSearchable } from '../kit/query/conditions.ts';
import { isBareWord, printQuery, quoteText } from '../kit/query/print-query.ts';
import { widen } from '../kit/query/widen.ts';
import { type Recipe, takesQuery } from './schema.ts';

/** Keeps a search address under the 8 KB at which servers commonly stop. */
const MAX_CHARACTERS = 800;

/** For a site that is listed whole. Papers can still be filtered here; a free-form row may say too little for that. */
function wholeList({ name, yields, search }: Recipe, asked: Search): Translation {
  const conditions = conditionsOf(asked).filter((one) => !(one.kind === 'term' && one.text === '*'));
  const isWorded = asked.terms.kind === 'verbatim' ? asked.terms.text !== '*' : yields === 'records' && conditions[0];
  if (isWorded) throw new InputError(say('takesNoKeyword', { source: name, slot: '{query}' }));
  return {
    text: '*',
    where: search.url,
    field: say('noSearchField'),
    sort: say('siteOwnOrder'),
    unexpressed: conditions,
    plan: null,
  };
}

export function translate(recipe: Recipe, search: Search): Translation {
  if (!takesQuery(recipe)) return wholeList(recipe, search);
  const { label = recipe.name } = recipe;
  const { operators, box, url } = recipe.search;
  const fields: Record<string, string | undefined> = { any: '{}', ...recipe.search.fields };
  const isWords = (leaf: Leaf): boolean => leaf.kind === 'term' && leaf.field !== 'type' && leaf.field !== 'source';
  const isExact = (leaf: Leaf): boolean =>
    leaf.kind === 'term' && fields[leaf.field] !== undefined && !(leaf.quoted && !operators && /\s/.test(leaf.text));
  const conditions = conditionsOf(search);
  // A field that the site lacks is looked for anywhere. That finds more, which under a NOT would lose results.
  const { query, unexpressed } = widen(conditions, {
    leaf: (leaf, negated) => isExact(leaf) || (isWords(leaf) && !negated),
    or: operators?.or !== undefined,
    not: operators?.not !== undefined,
  });
  const leaf = (one: Leaf): string => {
    if (one.kind === 'years') return '';
    const words = operators && !isBareWord(one.text) ? quoteText(one.text) : one.text;
    return (fields[one.field] ?? fields.any ?? '{}').replaceAll('{}', () => words);
  };
  const text =
    search.terms.kind === 'verbatim'
      ? search.terms.text.trim()
      : printQuery(requireSearchable(query, label), { and: ' ', or: '', not: '', ...operators, leaf });
  const isLoose = (one: Query): boolean => unexpressed.includes(one) || !leavesOf(one).every(isExact);
  const { terms } = search;
  return {
    text: requireLength(text, MAX_CHARACTERS, label),
    where: box ? say('searchBox') : url,
    field: terms.kind === 'keywords' && fields[terms.field] ? terms.field : say('anyField'),
    sort: say('siteOwnOrder'),
    unexpressed: terms.kind === 'verbatim' ? conditions : conditions.filter(isLoose),
    plan: null,
  };
}
