const search = (fields) => ({
  kind: 'crawl',
  runIds: [1],
  files: [],
  query: '正念 AND 老年人',
  sent: null,
  field: null,
  sort: null,
  date: '2026-03-04',
  total: null,
  taken: 0,
  filtered: 0,
  unchecked: 0,
  missingDetails: 0,
  unreadable: 0,
  repeated: 0,
  state: 'complete',
  reason: null,
  notes: [],
  ...fields,
});

export const REPORT = {
  software: 'Siku 1.0.0',
  project: 'review',
  runIds: [1, 2],
  wholeLibrary: false,
  leftOutRunIds: [],
  complete: false,
  searches: [
    search({ source: 'cnki', sent: "SU='正念' AND SU='老年人'", total: 1212, taken: 1200, filtered: 12 }),
    search({ source: 'wanfang', total: 2950, taken: 800, state: 'limit' }),
    search({ source: 'chaoxing', state: 'skipped' }),
    search({
      source: 'pubmed',
      kind: 'import',
      runIds: [2],
      files: ['pubmed.nbib'],
      date: null,
      taken: 97,
      repeated: 97,
      state: 'unstated',
    }),
  ],
  sources: [
    { source: 'cnki', identified: 1200, papers: 1195, only: 600 },
    { source: 'wanfang', identified: 800, papers: 800, only: 205 },
    { source: 'pubmed', identified: 97, papers: 97, only: 97 },
  ],
  flow: { identified: 2097, duplicates: 600, duplicatesWithinSources: 5, filtered: 0, unreadable: 0, papers: 1497 },
  askedTooWidely: 12,
  overlap: [
    { sources: ['cnki'], papers: 600 },
    { sources: ['cnki', 'wanfang'], papers: 595 },
    { sources: ['wanfang'], papers: 205 },
    { sources: ['pubmed'], papers: 97 },
  ],
  doubtfulPairs: 3,
};

export const SCREENING = {
  screened: 1497,
  excluded: [
    { reason: 'Not a randomised controlled trial, or no comparison group', count: 1020 },
    { reason: '研究对象不是六十岁及以上的社区老年人', count: 401 },
  ],
  included: 56,
  undecided: 20,
};
