import { storeObservations } from '../../db/papers/store.ts';
import { search } from '../../src/search/search.ts';

export const PAPERS = {
  lstm: {
    title: '基于LSTM模型的径流预测',
    type: 'journal',
    authors: ['周志华', '李明'],
    affiliations: ['南京大学', '河海大学'],
    authorAffiliations: [[0], [1]],
    keywords: ['循环神经网络', '径流'],
    abstract: '用循环神经网络预测河流的径流，并与线性模型比较。',
    venue: '水文学报',
    year: 2020,
    date: '2020-03',
    citedBy: 5,
    doi: '10.1000/Flow(20)1',
    funds: ['国家自然科学基金'],
  },
  bilstm: {
    title: '融合BiLSTM的情感分析',
    type: 'thesis',
    authors: ['周志华'],
    affiliations: ['河海大学'],
    keywords: ['循环神经网络', '情感分析'],
    abstract: '评论来自社交网络，安全问题不在讨论之列。',
    venue: '河海大学',
    year: 2020,
    date: '2020-06',
    citedBy: 40,
  },
  cpp: { title: 'C++程序设计教学', type: 'journal', authors: ['周志华明'], keywords: ['C++', '教学'], year: 2015 },
  c: { title: 'C语言与X光成像', type: 'journal', authors: ['王芳'], keywords: ['互联网+'], year: 2024 },
  traditional: {
    title: '網絡安全與“一帶一路”倡議',
    authors: ['陳小龍'],
    keywords: ['網絡', '安全'],
    venue: '臺灣學刊',
  },
  heart: {
    title: 'Neural networks for heart studies',
    type: 'journal',
    authors: ['Müller, Hans-Peter', 'Smith, J. A.'],
    abstract: 'CO<sub>2</sub> and COVID-19 were measured with deep learning.',
    year: 2021,
  },
  art: { title: 'Learning deep art: SARS posters', type: 'conference', authors: ['Lee, Ann'], year: 2003 },
  syntax: { title: 'Abstract: why p is NOT enough (', authors: ['Roe, Bo'], year: 2010 },
};

export const observe = (id, record, source = 'cnki') => ({ source, id, depth: 'detail', record });

export const storePapers = (db) =>
  storeObservations(
    db,
    Object.entries(PAPERS).map(([name, record]) => observe(name, record, name === 'heart' ? 'wanfang' : 'cnki')),
  );

/** The hits, by the ids that they were stored under. */
export async function namesFound(db, query, options = {}) {
  return (await search(db, { query, ...options })).hits.map(({ sources }) => sources[0].id);
}
