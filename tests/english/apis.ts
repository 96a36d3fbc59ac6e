import { holds, meets } from './papers.ts';

// Each takes papers and quirks, and gives a function from a request's path and parameters to its reply.

const json = (value, status = 200, headers = {}) => ({ status, headers, body: JSON.stringify(value) });
const unquoted = (term) => term.replaceAll('"', '');
const textOf = ({ title, abstract }) => `${title} ${abstract}`;
const filtersIn = (asked) => (asked.get('filter')?.split(',') ?? []).map((filter) => filter.split(/:(.*)/));

function openalex(papers, { cursorStops = false } = {}) {
  const filters = {
    'title_and_abstract.search': (paper, value) => meets(value, (term) => holds(textOf(paper), unquoted(term))),
    'title.search': (paper, value) => meets(value, (term) => holds(paper.title, unquoted(term))),
    'keyword.search': ({ keywords = [] }, value) =>
      meets(value, (term) => keywords.some((keyword) => keyword.toLowerCase() === unquoted(term).toLowerCase())),
    from_publication_date: ({ year }, value) => `${year}-06-15` >= value,
    to_publication_date: ({ year }, value) => `${year}-06-15` <= value,
  };
  const work = ({ number, title, abstract, given, family, year, doi, keywords }) => {
    const index = {};
    for (const [at, word] of abstract.split(' ').entries()) index[word] = [...(index[word] ?? []), at];
    return {
      id: `https://openalex.org/W${number}`,
      doi: `https://doi.org/${doi}`,
      title,
      type: 'article',
      publication_date: `${year}-06-15`,
      primary_location: { source: null },
      authorships: [{ raw_author_name: `${given} ${family}` }],
      abstract_inverted_index: index,
      keywords: keywords?.map((display_name) => ({ display_name, score: 0.9 })),
    };
  };
  return (_, asked) => {
    if (!asked.get('api_key') && (asked.get('cursor') ?? '*') !== '*')
      return json({ error: 'API key required', message: 'A later cursor needs a key.' }, 401);
    if (asked.get('filter')?.includes('from_updated_date'))
      return json({ error: 'Upgrade required', message: 'This filter needs a paid plan.' }, 403);
    if (Number(asked.get('page')) * Number(asked.get('per_page') ?? 25) > 10_000)
      return json({ error: 'Pagination error.', message: 'Page numbers reach 10,000 results.' }, 400);
    const [unknown] = filtersIn(asked).find(([name]) => !filters[name]) ?? [];
    if (unknown)
      return json({ error: 'Invalid query parameters error.', message: `${unknown} is not a valid field.` }, 400);
    const found = papers.filter((paper) => filtersIn(asked).every(([name, value]) => filters[name](paper, value)));
    const size = Math.min(100, Number(asked.get('per_page') ?? 25));
    const cursor = asked.get('cursor');
    const start = cursor ? (cursor === '*' ? 0 : Number(atob(cursor))) : (Number(asked.get('page') ?? 1) - 1) * size;
    const results = found.slice(start, start + size).map(work);
    const next_cursor = cursor && !cursorStops && results.length > 0 ? btoa(String(start + size)) : null;
    return json({ meta: { count: found.length, next_cursor }, results });
  };
}

function crossref(papers, { serverKeepsPlace = false } = {}) {
  const places = new Map();
  const failed = (status, type) => json({ status: 'failed', message: [{ type, message: type }] }, status);
  const filters = {
    'from-pub-date': ({ year }, value) => year >= Number(value),
    'until-pub-date': ({ year }, value) => year <= Number(value),
  };
  const work = ({ title, abstract, given, family, year, doi }) => ({
    DOI: doi,
    type: 'journal-article',
    title: [title],
    abstract: abstract && `<jats:p>${abstract}</jats:p>`,
    author: [{ given, family, affiliation: [] }],
    'container-title': ['Journal of Made-up Places'],
    issued: { 'date-parts': [[year]] },
  });
  return (_, asked) => {
    const cursor = asked.get('cursor');
    if (/^(published|issued)/.test(asked.get('sort'))) return failed(400, 'sort-criteria-incompatible-with-cursor');
    if (cursor !== '*' && !places.has(cursor)) return failed(404, 'cursor-invalid');
    const words = asked.get('query').split(' ');
    const found = papers
      .filter((paper) => words.some((word) => holds(textOf(paper), word)))
      .filter((paper) => filtersIn(asked).every(([name, value]) => filters[name](paper, value)));
    const rows = Number(asked.get('rows') ?? 20);
    const start = places.get(cursor) ?? 0;
    const next = serverKeepsPlace && cursor !== '*' ? cursor : `DnF1+${places.size}/=`;
    places.set(next, start + rows);
    const items = found.slice(start, start + rows).map(work);
    return json({
      status: 'ok',
      message: { 'total-results': found.length, 'next-cursor': next, 'items-per-page': rows, items },
    });
  };
}

export const feed = (total, entries = '') =>
  `<?xml version="1.0"?><feed xmlns="http://www.w3.org/2005/Atom"><opensearch:totalResults>${total}</opensearch:totalResults>${entries}</feed>`;

function arxiv(papers, { mostRows = 2000 } = {}) {
  const isMet = (paper, term) => {
    const [prefix, value] = term.split(/:(.*)/);
    if (prefix !== 'submittedDate') return holds(prefix === 'ti' ? paper.title : textOf(paper), unquoted(value));
    const [from, to] = value.match(/\d{12}/g);
    return `${paper.year}06150000` >= from && `${paper.year}06150000` <= to;
  };
  const entry = ({ number, title, abstract, given, family, year, doi }) =>
    `<entry><id>http://arxiv.org/abs/2001.${String(number).padStart(5, '0')}v2</id><title>${title}</title>
    <summary>${abstract}</summary><published>${year}-06-15T00:00:00Z</published>
    <author><name>${given} ${family}</name></author><arxiv:doi>${doi}</arxiv:doi></entry>`;
  return (_, asked) => {
    const found = papers.filter((paper) => meets(asked.get('search_query'), (term) => isMet(paper, term)));
    const start = Number(asked.get('start'));
    if (start >= 10_000) return { status: 500, body: '' };
    const page = found.slice(start, start + Math.min(mostRows, Number(asked.get('max_results'))));
    return { body: feed(found.length, page.map(entry).join('')) };
  };
}

function pubmed(papers, { cap = 9999 } = {}) {
  const isMet = (paper, term) => {
    const [, value, tag] = /^([^[]*)(?:\[(.*)\])?$/.exec(unquoted(term));
    if (tag !== 'dp') return holds(tag === 'ti' ? paper.title : textOf(paper), value);
    const [from, to] = value.split(':').map(Number);
    return paper.year >= from && paper.year <= to;
  };
  const article = ({ number, title, abstract, given, family, year, doi }) =>
    `<PubmedArticle><MedlineCitation><PMID>${number}</PMID><Article><Journal><JournalIssue><PubDate><Year>${year}</Year>
    </PubDate></JournalIssue><Title>Journal of Made-up Places</Title></Journal><ArticleTitle>${title}.</ArticleTitle>
    <Abstract><AbstractText>${abstract}</AbstractText></Abstract><AuthorList><Author><LastName>${family}</LastName>
    <ForeName>${given}</ForeName></Author></AuthorList></Article></MedlineCitation><PubmedData><ArticleIdList>
    <ArticleId IdType="doi">${doi}</ArticleId></ArticleIdList></PubmedData></PubmedArticle>`;
  return (path, asked) => {
    if (path.endsWith('/efetch.fcgi')) {
      const ids = asked.get('id').split(',').map(Number);
      const found = papers.filter(({ number }) => ids.includes(number));
      return { body: `<PubmedArticleSet>${found.map(article).join('')}</PubmedArticleSet>` };
    }
    const term = asked.get('term');
    const found = papers.filter((paper) => meets(term, (one) => isMet(paper, one)));
    const ids = found
      .slice(0, Math.min(cap, Number(asked.get('retmax') ?? 20)))
      .map(({ number }) => `<Id>${number}</Id>`);
    const unknown = term.includes('zzz') ? '<ErrorList><PhraseNotFound>zzz</PhraseNotFound></ErrorList>' : '';
    return {
      body: `<eSearchResult><Count>${found.length}</Count><IdList>${ids.join('')}</IdList>
      <QueryTranslation>${term}[All Fields]</QueryTranslation>${unknown}</eSearchResult>`,
    };
  };
}

export const APIS = { openalex, crossref, arxiv, pubmed };
