import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { jatsText } from '../../scrapers/kit/api/jats-text.ts';
import { recordSchema } from '../../src/paper/record-schema.ts';
import { inEnglish } from '../support/in-english.ts';
import { sharedPath } from '../support/shared.ts';
import { sourceNamed } from '../support/source-named.ts';
import { describeShared } from '../support/unless.ts';
import { feed } from './apis.ts';

const parse = (name, text) => inEnglish(sourceNamed(name).parse(Buffer.from(text)));
const recorded = (file) => parse(file.split('/')[0], readFileSync(sharedPath('sources', 'english', file)));

describeShared('real replies', () => {
  test.each([
    [
      'openalex/works-cursor.json',
      422,
      10,
      { doi: '10.1111/1468-2346.00131', year: 2000, pages: '223-240', citedBy: 22 },
    ],
    ['crossref/works-query.json', 1253, 20, { doi: '10.1111/ele.14024', authors: ['Boettiger, Carl'], volume: '25' }],
    ['crossref/works-cursor.json', 454, 20, { type: 'chapter', pages: '305-349', publisher: 'Apress' }],
    ['arxiv/query.xml', 214881, 10, { doi: '10.1109/ICSTW55395.2022.00035', date: '2022-02-24', type: 'preprint' }],
    ['pubmed/efetch-two.xml', undefined, 2, { pmid: '11748933', date: '2001-06', pages: '244-255', language: 'en' }],
    [
      'pubmed/efetch-structured.xml',
      undefined,
      1,
      { doi: '10.1136/gutjnl-2016-312510', venue: 'Gut', date: '2017-06' },
    ],
  ])('%s', (file, total, count, firstRecord) => {
    const reading = recorded(file);
    expect([reading.total, reading.hits.length, reading.unreadable]).toEqual([total, count, undefined]);
    expect(reading.hits[0].record).toMatchObject(firstRecord);
    for (const { record } of reading.hits) {
      expect(recordSchema.safeParse(record).error).toBeUndefined();
      expect(`${record.abstract} ${record.title}`).not.toMatch(/<\/?[a-z]|&\w+;|^Abstract|\n/);
    }
  });

  test.each([
    ['openalex/error-400.json', { state: 'unknown-layout', reason: expect.stringContaining('not a valid field') }],
    ['crossref/error-404-cursor.json', { state: 'unknown-layout', reason: expect.stringContaining('it is invalid') }],
    ['arxiv/error-400.xml', { state: 'unknown-layout', reason: expect.stringContaining('incorrect id format') }],
    ['arxiv/empty.xml', { state: 'empty' }],
    ['pubmed/esearch-empty.xml', { state: 'empty' }],
    ['pubmed/esearch.xml', { total: 63, ids: { length: 20, 0: '41282813' }, searchedAs: '"biopython"[All Fields]' }],
  ])('%s', (file, reading) => expect(recorded(file)).toMatchObject(reading));
});

test.each([
  [
    '<jats:title>Abstract</jats:title><jats:sec><jats:title>Aim</jats:title><jats:p>CO<jats:sub>2</jats:sub></jats:p></jats:sec>',
    'Aim: CO2',
  ],
  ['&lt;p&gt;Rain &amp;amp; <scp>DNA</scp>&lt;/p&gt;', 'Rain & DNA'],
  [
    '<scp>T</scp>ree: an<scp>R</scp>tool for mi<scp>RNA</scp>s of<i>Bos taurus</i>in China',
    'Tree: an R tool for miRNAs of Bos taurus in China',
  ],
  ['CO\n   <sub>2</sub>\n   in soil (\n   <scp>SOC</scp>\n   ).', 'CO2 in soil (SOC).'],
  ['P &lt; 0.05 where a<b and c>d', 'P < 0.05 where a<b and c>d'],
  [
    '<mml:math xmlns:mml="x"><mml:mi>π</mml:mi><mml:annotation encoding="tex">\\pi</mml:annotation></mml:math> mesons',
    'π mesons',
  ],
  ['<title>Lenses for kites</title>', 'Lenses for kites'],
  ['&lt;title&gt;Lenses for kites&lt;/title&gt;', 'Lenses for kites'],
  ['On <formula formulatype="inline"><tex Notation="TeX">$H_2$</tex></formula> in List<T>', 'On $H_2$ in List<T>'],
  ['<span xml:lang="en">Rain</span><!-- note --><BR>falls', 'Rain falls'],
  [
    'at <jats:tex-math>\n<?CDATA $T_c$?>\n</jats:tex-math>\n<mml:math>\n <mml:mi>T</mml:mi>\n <mml:mi>c</mml:mi>\n</mml:math> only',
    'at Tc only',
  ],
])('markup: %s', (markup, text) => expect(jatsText(markup)).toBe(text));

test('OpenAlex: nulls, an inverted abstract, other ids, and a work with no title', () => {
  const work = {
    id: 'https://openalex.org/W7',
    doi: 'https://doi.org/10.48550/arxiv.2001.00001',
    title: null,
    publication_date: '2020-01-01',
    ids: { pmid: 'https://pubmed.ncbi.nlm.nih.gov/12' },
    primary_location: { source: null },
    authorships: null,
    abstract_inverted_index: { 2: [2], of: [1, 3], Two: [0], constructor: [4] },
    is_retracted: true,
    referenced_works: ['https://openalex.org/W8'],
  };
  const { hits, unreadable } = parse('openalex', JSON.stringify({ meta: { count: 2 }, results: [work, null] }));
  expect(unreadable).toBe(1);
  expect(hits[0].record).toEqual({
    title: '[Untitled: W7]',
    abstract: 'Two of 2 of constructor',
    date: '2020',
    year: 2020,
    doi: '10.48550/arxiv.2001.00001',
    pmid: '12',
    retracted: true,
    references: ['openalex:W8'],
    sameAs: [
      { source: 'pubmed', id: '12' },
      { source: 'arxiv', id: '2001.00001' },
    ],
  });
});

test('Crossref: a title in two languages, an organisation, no date, and a retraction', () => {
  const message = {
    DOI: '10.5555/A#1',
    title: ['Runoff'],
    subtitle: ['a survey'],
    'original-title': ['径流综述'],
    author: [{ family: '王', given: '伟' }, { name: 'River Group' }],
    issued: { 'date-parts': [[null]] },
    'updated-by': [{ type: 'retraction' }],
    reference: [{ key: '1' }, { DOI: '10.5555/b' }],
  };
  expect(parse('crossref', JSON.stringify({ status: 'ok', message })).hit).toEqual({
    id: '10.5555/a#1',
    url: 'https://doi.org/10.5555/a%231',
    record: {
      title: '径流综述',
      titleEn: 'Runoff: a survey',
      authors: ['王伟', 'River Group'],
      doi: '10.5555/A#1',
      retracted: true,
      references: ['10.5555/b'],
    },
  });
});

test('OpenAlex: each subject heading once, and the publication type', () => {
  const mesh = ['Lung', 'Lung', 'Child'].map((name) => ({ descriptor_name: name }));
  const work = { id: 'https://openalex.org/W7', title: 'Asthma', type: 'review', mesh };
  const { hits } = parse('openalex', JSON.stringify({ meta: { count: 1 }, results: [work] }));
  expect(hits[0].record).toMatchObject({ subjects: ['Lung', 'Child'], publicationTypes: ['Review'] });
});

test.each([
  ['book-chapter', ['Moss, Pia']],
  ['journal-article', undefined],
])('Crossref: the editors of a %s', (type, editors) => {
  const message = { DOI: '10.5555/a', title: ['Runoff'], type, editor: [{ family: 'Moss', given: 'Pia' }] };
  expect(parse('crossref', JSON.stringify({ status: 'ok', message })).hit.record.editors).toEqual(editors);
});

test('arXiv: an old id, a folded title and two DOIs', () => {
  const entry = `<entry><id>http://arxiv.org/abs/solv-int/9901001v12</id><title>On
    $a&lt;b$</title><arxiv:doi>10.5555/a 10.5555/b</arxiv:doi></entry>`;
  expect(parse('arxiv', feed(1, entry)).hits).toMatchObject([
    { id: 'solv-int/9901001', record: { title: 'On $a<b$', doi: '10.5555/a', otherDois: ['10.5555/b'] } },
  ]);
});

describe('PubMed', () => {
  const recordOf = (entry) => parse('pubmed', `<PubmedArticleSet>${entry}</PubmedArticleSet>`).hits[0].record;
  const article = (inside, data = '') =>
    recordOf(`<PubmedArticle><MedlineCitation><PMID>1</PMID><Article>${inside}</Article></MedlineCitation>
      <PubmedData>${data}</PubmedData></PubmedArticle>`);

  test.each([
    ['[Asthma in children].', '', 'ger', { title: 'Asthma in children', language: 'de' }],
    ['[Asthma in children].', '儿童哮喘.', 'chi', { title: '儿童哮喘', titleEn: 'Asthma in children', language: 'zh' }],
    ["[Asthma in children (author's transl)].", '', 'jpn', { title: 'Asthma in children' }],
    [
      'On <mml:math>\n <mml:mi>V</mml:mi>\n <mml:mn>2</mml:mn>\n <mml:mtext> </mml:mtext><mml:mi>max</mml:mi>\n</mml:math>.',
      '',
      'eng',
      { title: 'On V2 max' },
    ],
    ['[Not Available].', 'Asthme infantile.', 'fre', { title: 'Asthme infantile' }],
    ['[<sup>18</sup>F]FDG in the U.S.', '', 'eng', { title: '[18F]FDG in the U.S.' }],
  ])('the title %s %s', (title, original, language, fields) => {
    const titles = `<ArticleTitle>${title}</ArticleTitle><VernacularTitle>${original}</VernacularTitle>`;
    expect(article(`${titles}<Language>${language}</Language>`)).toMatchObject(fields);
  });

  test.each([
    ['1998 Dec-1999 Jan', '1998-12'],
    ['2000 Dec 23-30', '2000-12-23'],
    ['Spring 2000', '2000'],
    ['1975-1976', '1975'],
  ])('the date %s', (text, date) => {
    const issue = `<JournalIssue><PubDate><MedlineDate>${text}</MedlineDate></PubDate></JournalIssue>`;
    expect(article(`<Journal>${issue}</Journal>`).date).toBe(date);
  });

  test("a reference's DOI is not the paper's; a group is an author; a retraction is flagged", () => {
    const cited = (type, id) =>
      `<Reference><ArticleIdList><ArticleId IdType="${type}">${id}</ArticleId></ArticleIdList></Reference>`;
    const record = article(
      `<AuthorList CompleteYN="N"><Author><CollectiveName>Lung Group</CollectiveName></Author></AuthorList>
      <PublicationTypeList><PublicationType>Retracted Publication</PublicationType></PublicationTypeList>`,
      `<ReferenceList>${cited('doi', '10.5555/b')}<ReferenceList>${cited('pubmed', 9)}</ReferenceList></ReferenceList>`,
    );
    expect(record).toMatchObject({ authors: ['Lung Group'], authorsCut: true, retracted: true });
    expect([record.doi, record.references]).toEqual([undefined, ['10.5555/b', 'pubmed:9']]);
  });

  test('subject headings and publication types are kept beside the keywords', () => {
    const record = recordOf(`<PubmedArticle><MedlineCitation><PMID>1</PMID><Article><ArticleTitle>Asthma</ArticleTitle>
      <PublicationTypeList><PublicationType>Review</PublicationType></PublicationTypeList></Article>
      <MeshHeadingList><MeshHeading><DescriptorName>Lung</DescriptorName></MeshHeading></MeshHeadingList>
      <KeywordList><Keyword>wheeze</Keyword></KeywordList></MedlineCitation></PubmedArticle>`);
    expect(record).toMatchObject({ keywords: ['wheeze'], subjects: ['Lung'], publicationTypes: ['Review'] });
  });

  test('a chapter of a book', () => {
    const chapter = `<PubmedBookArticle><BookDocument><PMID>2</PMID><Book><BookTitle>Lungs</BookTitle>
      <PubDate><Year>2019</Year></PubDate><AuthorList Type="editors"><Author><LastName>Editor</LastName></Author></AuthorList>
      </Book><ArticleTitle>Asthma</ArticleTitle></BookDocument></PubmedBookArticle>`;
    expect(recordOf(chapter)).toEqual({
      title: 'Asthma',
      type: 'chapter',
      editors: ['Editor'],
      venue: 'Lungs',
      date: '2019',
      year: 2019,
      pmid: '2',
    });
  });

  test('absurd nesting is refused', () => {
    const deep = `<PubmedArticleSet>${'<i>'.repeat(200_000)}</PubmedArticleSet>`;
    expect(() => parse('pubmed', deep)).toThrow('deeper than the limit of 200');
  });
});
