import { conditionsOf } from '../../scrapers/kit/query/conditions.ts';
import { matchRecord } from '../../src/search/query/match-record.ts';

/** An in-memory source that really searches its papers. `onRequest(count)` may throw. */
export function searchableSource(
  name,
  papers,
  { onRequest = () => {}, thin = false, rowOf = (paper) => (thin ? { title: paper.title } : paper) } = {},
) {
  let requests = 0;
  return {
    ...{ kind: 'api', name, label: name, language: 'en', hosts: [`${name}.example`], sorts: [] },
    defaults: { intervalSeconds: 0, timeoutSeconds: 60, dailyBudget: 100_000 },
    translate(search) {
      const plan = { kind: 'and', parts: conditionsOf(search) };
      return { text: JSON.stringify(plan), where: 'box', field: 'any', sort: 'own', plan, unexpressed: [] };
    },
    controller(visit) {
      async function answer(reading) {
        await visit.turn();
        onRequest(++requests);
        return reading;
      }
      return {
        search({ plan }) {
          const hits = papers
            .filter((paper) => matchRecord(paper, plan) === true)
            .map((paper) => ({
              id: paper.doi,
              record: rowOf(paper),
              link: { url: `https://${name}.example/${paper.doi}` },
            }));
          return answer(hits.length > 0 ? { state: 'results', hits, total: hits.length } : { state: 'empty' });
        },
        detail: ({ id }) => answer({ state: 'detail', hit: { record: papers.find(({ doi }) => doi === id) } }),
      };
    },
  };
}
