import { expect, it } from 'vitest';
import { analyzePapers } from '../../src/analysis/analyze-library.ts';
import { fitTfidf } from '../../src/analysis/tfidf.ts';
import { numbered, threeSubjects } from './papers.ts';

it('weighs terms by TF-IDF, at length 1', () => {
  const documents = [
    { a: 1, b: 3 },
    { a: 1, b: 1 },
    { a: 1, c: 1 },
  ].map((counts) => new Map(Object.entries(counts)));
  const { vocabulary, vector } = fitTfidf(documents);
  const { weights } = vector(documents[0]);
  expect(vocabulary).toEqual(['a', 'b']);
  expect(weights[1] / weights[0]).toBeCloseTo((1 + Math.log(3)) * (1 + Math.log(4 / 3)), 5);
  expect(Math.hypot(...weights)).toBeCloseTo(1, 5);
});

it.each([60, 450])('finds and names three plain subjects among %i papers', (count) => {
  const papers = numbered(threeSubjects(count));
  const { topics, trends } = analyzePapers(papers, { topics: 3 });
  expect(topics.list.map(({ terms }) => terms[0]).sort()).toEqual(['古籍', '水稻', '电池']);
  for (const topic of topics.list) {
    const own = papers.filter(({ keywords }) => keywords[0] === topic.terms[0]).map(({ id }) => id);
    expect(topic.papers).toEqual(own);
    expect(own).toEqual(expect.arrayContaining(topic.typical.map(({ id }) => id)));
    expect(topic.years.reduce((sum, year) => sum + year.count, 0)).toBe(count / 3);
  }
  expect(trends.bursts.top).toContainEqual(expect.objectContaining({ name: '电池', from: 2023, to: 2024 }));
});

it('gives the same findings for the same papers in another order, under other ids', () => {
  const records = threeSubjects(330);
  const findings = (ordered) =>
    JSON.stringify(analyzePapers(numbered(ordered)), (key, value) => {
      if (key === 'id') return ordered[value - 1].title;
      return key === 'papers' && Array.isArray(value) ? value.map((id) => ordered[id - 1].title).sort() : value;
    });
  expect(findings(records.toReversed())).toBe(findings(records));
});

it('names English topics by phrases, where there are no keywords, abstracts or years', () => {
  const angles = ['Outcomes of', 'Costs of', 'Trends in', 'Care after', 'Risk of'];
  const titles = ['non-small cell lung cancer', 'hip fracture'].flatMap((name) =>
    angles.map((angle) => `${angle} ${name}`),
  );
  const { topics, trends } = analyzePapers(numbered(titles.map((title) => ({ title }))));
  expect(topics.list.map(({ terms }) => terms[0]).sort()).toEqual(['hip fracture', 'non-small cell lung cancer']);
  expect([trends.years, trends.undated, trends.keywords.missing]).toEqual([[], 10, 10]);
});

it.each([0, 1, 5])('has no topics for %i papers', (count) => {
  const { papers, topics } = analyzePapers(numbered(threeSubjects(count)));
  expect([papers, topics.list, topics.unplaced]).toEqual([count, [], count]);
});

it('keeps identical papers in one topic, and counts one that shares no word', () => {
  const records = [...Array(8).fill({ title: '主持人语' }), { title: 'zzz' }];
  const { list, unplaced } = analyzePapers(numbered(records), { topics: 100 }).topics;
  expect([list.map(({ count }) => count), unplaced]).toEqual([[8], 1]);
});

it('counts each paper in one part of the overlap', () => {
  const held = (...names) => ({ sources: names.map((source) => ({ source })) });
  const { overlap } = analyzePapers(
    numbered([held('wanfang', 'cnki'), held('cnki', 'cnki'), held('cnki', 'wanfang')]),
  ).trends;
  expect(overlap).toEqual([
    { sources: ['cnki', 'wanfang'], count: 2, papers: [1, 3] },
    { sources: ['cnki'], count: 1, papers: [2] },
  ]);
});
