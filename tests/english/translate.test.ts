import { expect, test } from 'vitest';
import { explain } from '../../src/crawl/plan/explain.ts';
import { parseQuery } from '../../src/search/query/parse-query.ts';
import { not, term, years } from '../scrapers/queries.ts';
import { sourceNamed } from '../support/source-named.ts';

const explained = (name, query) =>
  explain({ sources: [name], searches: [{ kind: 'query', query: parseQuery(query) }] });
const verbatim = (name, text, within) => sourceNamed(name).translate({ terms: { kind: 'verbatim', text }, within });
const REVIEW = '(RNN OR "neural network") title:runoff NOT review year:2020..2024';

test.each([
  [
    'openalex',
    REVIEW,
    'filter=title_and_abstract.search:(RNN OR "neural network") NOT review,title.search:runoff,from_publication_date:2020-01-01,to_publication_date:2024-12-31',
    [],
  ],
  [
    'openalex',
    'rain NOT title:acid venue:Water',
    'filter=title_and_abstract.search:rain',
    ['NOT title:acid', 'venue:Water'],
  ],
  [
    'openalex',
    'title:rain OR abstract:snow',
    'filter=title_and_abstract.search:rain OR snow',
    ['title:rain OR abstract:snow'],
  ],
  [
    'openalex',
    'author:"Ada Byron" type:thesis',
    'filter=raw_author_name.search:("Ada Byron" OR "Byron Ada"),type:dissertation',
    [],
  ],
  [
    'openalex',
    'title:"why, type:book | what?" island',
    'filter=title_and_abstract.search:"island",title.search:"why type book what"',
    [],
  ],
  [
    'openalex',
    'rain type:conference',
    'filter=title_and_abstract.search:rain,type:article|conference-paper|conference-abstract',
    ['type:conference'],
  ],
  ['openalex', 'https://doi.org/10.5555/a OR doi:10.5555/b', 'filter=doi:10.5555/a|10.5555/b', []],
  [
    'crossref',
    REVIEW,
    'query=RNN neural network&query.bibliographic=runoff&filter=from-pub-date:2020,until-pub-date:2024',
    ['RNN OR "neural network"', 'title:runoff', 'NOT review'],
  ],
  [
    'crossref',
    '(title:rain OR author:Byron) type:journal',
    'query=rain Byron&filter=type:journal-article',
    ['title:rain OR author:Byron'],
  ],
  ['crossref', '10.5555/a', 'filter=doi:10.5555/a', []],
  [
    'arxiv',
    REVIEW,
    '(all:RNN OR all:"neural network") AND ti:runoff AND submittedDate:[202001010000 TO 202412312359] ANDNOT all:review',
    [],
  ],
  ['arxiv', 'rain affiliation:MIT type:preprint', 'all:rain', ['affiliation:MIT']],
  ['arxiv', 'rain type:journal', 'all:rain', ['type:journal']],
  ['pubmed', REVIEW, '(RNN OR "neural network"[tiab]) AND "runoff"[ti] AND 2020:2024[dp] NOT "review"[tiab]', []],
  ['pubmed', 'abstract:rain NOT abstract:acid', '"rain"[tiab]', ['abstract:rain', 'NOT abstract:acid']],
  [
    'pubmed',
    'keyword:asthma author:"Ada Byron" year:2020..',
    '("asthma"[ot] OR "asthma"[mh]) AND (Ada Byron[au]) AND 2020:3000[dp]',
    [],
  ],
  ['pubmed', 'title:"acid rain[mh] OR snow" therap*', '"acid rain mh or snow"[ti:~0] AND therap*', []],
  ['pubmed', 'rain OR snow', 'rain OR snow', []],
  ['pubmed', '(rain OR snow) type:journal', '(rain OR snow) NOT preprint[pt] NOT "pubmed books"[sb]', []],
  ['pubmed', 'rain type:thesis', 'rain', ['type:thesis']],
])('%s: %s', async (name, query, text, filteredLocally) => {
  expect(await explained(name, query)).toMatchObject([{ text, filteredLocally }]);
});

test.each(['openalex', 'crossref', 'arxiv', 'pubmed'])('%s takes C++ for C, so Siku checks it', async (name) => {
  const [{ text, filteredLocally }] = await explained(name, 'title:C++ NOT title:F#');
  expect(filteredLocally).toEqual(['title:C++', 'NOT title:F#']);
  expect(text).not.toContain('NOT');
});

test.each(['openalex', 'crossref', 'arxiv'])('%s says that it is sent no wildcard', async (name) => {
  expect((await explained(name, 'therap*'))[0].notes.join()).toContain('is asked for "therap"');
});

test('an OR between fields becomes one OpenAlex search for each', async () => {
  expect((await explained('openalex', 'title:rain OR author:Byron')).map(({ text }) => text)).toEqual([
    'filter=title.search:rain',
    'filter=raw_author_name.search:Byron',
  ]);
});

test.each(['openalex', 'crossref', 'arxiv', 'pubmed'])(
  '%s refuses a query with no words, and warns of Chinese',
  async (name) => {
    await expect(explained(name, 'year:2020 NOT rain')).rejects.toThrow('cannot search for this query');
    expect((await explained(name, '径流'))[0].notes.join()).toContain('Chinese terms');
  },
);

test('a verbatim query goes as it stands, and in brackets once it is split', () => {
  const mesh = '"Asthma/therapy"[Mesh] OR wheez*[tiab]';
  const within = [years(2020, 2021), not(term('child', 'title', true))];
  expect(verbatim('pubmed', mesh).plan.term).toBe(mesh);
  expect(verbatim('pubmed', mesh, within).text).toBe(`(${mesh}) AND 2020:2021[dp] NOT "child"[ti]`);
  expect(verbatim('arxiv', 'cat:cs.CL OR cat:cs.IR', within).text).toMatch(
    /^\(cat:cs.CL OR cat:cs.IR\) AND submittedDate/,
  );
  expect(verbatim('openalex', 'rain AND snow').text).toBe('search=rain AND snow');
  expect(verbatim('openalex', 'cites:W1,language:zh').text).toBe('filter=cites:W1,language:zh');
  expect(verbatim('crossref', 'https://api.crossref.org/works?query.author=a+b&filter=issn:1234-5678').text).toBe(
    'query.author=a b&filter=issn:1234-5678',
  );
});

test('a key in a verbatim query is refused without being repeated, and so is too long a query', () => {
  expect(() => verbatim('openalex', 'search=rain&api_key=planted')).toThrow(/^(?!.*planted).*take out "api_key"/);
  expect(() => verbatim('openalex', 'rain OR '.repeat(600))).toThrow('at most');
});
