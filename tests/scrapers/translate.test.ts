import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { conditionsOf, requireLength, requireSearchable } from '../../scrapers/kit/query/conditions.ts';
import { allowedTypes, isAboutTypes, yearRange } from '../../scrapers/kit/query/filters.ts';
import { isBareWord, printQuery, quoteText } from '../../scrapers/kit/query/print-query.ts';
import { widen } from '../../scrapers/kit/query/widen.ts';
import { InputError } from '../../src/errors.ts';
import { and, not, or, term, years } from './queries.ts';

const WORDS = ['a', 'b', 'c', 'd', 'e'];
const PAPERS = Array.from({ length: 2 ** WORDS.length }, (_, bits) => WORDS.filter((_word, at) => bits & (1 << at)));
const SEEDED = { seed: 6, numRuns: 1500 };
const SYNTAX = { and: ' AND ', or: ' OR ', not: ' NOT ', leaf: (leaf) => leaf.text };
const ANYTHING = { leaf: () => true, or: true, not: true };

const { query: anyQuery } = fc.letrec((tie) => ({
  query: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(...WORDS).map((word) => term(word)),
    tie('query').map(not),
    fc.record({ kind: fc.constantFrom('and', 'or'), parts: fc.array(tie('query'), { minLength: 1, maxLength: 3 }) }),
  ),
}));
const anySite = fc
  .record({ plain: fc.subarray(WORDS), negated: fc.subarray(WORDS), or: fc.boolean(), not: fc.boolean() })
  .map((site) => ({ ...site, leaf: (leaf, negated) => (negated ? site.negated : site.plain).includes(leaf.text) }));

function matches(query, paper) {
  if (query.kind === 'term') return paper.includes(query.text);
  if (query.kind === 'not') return !matches(query.part, paper);
  return query.parts[query.kind === 'and' ? 'every' : 'some']((part) => matches(part, paper));
}

/** Reads printed text as a site with no precedence would: left to right, with NOT between two sides. */
function siteMatches(text, paper) {
  const tokens = text.match(/[()]|\w+/g);
  const operand = () => {
    const token = tokens.shift();
    if (token === '(') return expression();
    if (!WORDS.includes(token)) throw new Error(`${token} is out of place in ${text}`);
    return paper.includes(token);
  };
  const expression = () => {
    let value = operand();
    for (let operator = tokens.shift(); operator && operator !== ')'; operator = tokens.shift()) {
      const right = operand();
      value = { AND: value && right, OR: value || right, NOT: value && !right }[operator];
    }
    return value;
  };
  return expression();
}

const conditions = (query) => conditionsOf({ terms: { kind: 'query', query } });

describe('widening', () => {
  test('what is sent loses no paper, and filtering it by the unexpressed conditions leaves exactly those wanted', () => {
    fc.assert(
      fc.property(anyQuery, anySite, (query, site) => {
        const widened = widen(conditions(query), site);
        const text = widened.query && printQuery(widened.query, SYNTAX);
        const kept = PAPERS.filter((paper) => !text || siteMatches(text, paper)).filter((paper) =>
          widened.unexpressed.every((condition) => matches(condition, paper)),
        );
        expect(kept).toEqual(PAPERS.filter((paper) => matches(query, paper)));
        if (text && !site.or) expect(text).not.toContain('OR');
        if (text && !site.not) expect(text).not.toContain('NOT');
      }),
      SEEDED,
    );
  });

  test('a site that can say it all is asked it all', () => {
    const query = and(not(and(term('c'), term('d'))), or(term('a'), not(not(term('b')))));
    const widened = widen(conditions(query), ANYTHING);
    expect(printQuery(widened.query, SYNTAX)).toBe('(a OR b) NOT (c AND d)');
    expect(widened.unexpressed).toEqual([]);
  });

  test('an unknown field takes its whole OR with it, but only itself from an excluded OR', () => {
    const either = or(term('b'), term('x', 'fund'));
    const site = { ...ANYTHING, leaf: (leaf) => leaf.field !== 'fund' };
    expect(widen([term('a'), either], site)).toEqual({ query: term('a'), unexpressed: [either] });
    expect(widen([term('a'), not(either)], site)).toEqual({
      query: and(term('a'), not(term('b'))),
      unexpressed: [not(either)],
    });
  });
});

test('keywords and the conditions of a split are one list', () => {
  const search = { terms: { kind: 'keywords', keywords: ['甲', '乙'], field: 'subject' }, within: [years(2020, 2021)] };
  expect(conditionsOf(search)).toEqual([term('甲'), term('乙'), years(2020, 2021)]);
});

test('year and type conditions intersect', () => {
  const all = [years(2010), years(2015, 2022), years(undefined, 2020), term('a')];
  expect(yearRange(all)).toEqual({ from: 2015, to: 2020 });
  const types = [or(term('journal', 'type'), term('thesis', 'type')), not(term('thesis', 'type')), term('a')];
  expect(allowedTypes(types)).toEqual(['journal']);
  expect(isAboutTypes(or(term('journal', 'type'), term('a')))).toBe(false);
});

test('text cannot close its quotes or pass for an operator', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'"\'\\“” \n)a字') }), (text) => {
      expect(quoteText(text)).toMatch(/^"[^"“”\\\n]*"$/);
      expect(quoteText(text, "'")).toMatch(/^'[^'\\\n]*'$/);
    }),
    { seed: 6 },
  );
  expect(['神经网络', 'LSTM2', 'or', 'a b', 'a)', '*', ''].filter(isBareWord)).toEqual(['神经网络', 'LSTM2']);
});

test('a query with nothing to look for, or too long, is refused by name', () => {
  for (const query of [not(term('a')), years(2020), or(term('a'), years(2020))]) {
    expect(() => requireSearchable(widen([query], ANYTHING).query, 'Site')).toThrow(InputError);
  }
  expect(requireLength('字'.repeat(100), 100, 'Site')).toHaveLength(100);
  expect(() => requireLength('字'.repeat(101), 100, 'Site')).toThrow(/Site .* 100 characters.* 101/);
});
