import type { Database } from '../../db/database.ts';
import { getPages } from '../../db/pages/pages.ts';
import type { PaperText } from '../analysis/tfidf.ts';
import type { Steering, VisitedPage } from '../site/frontier.ts';
import { findsOf, findTask, findTasks, type Via } from './finds.ts';
import { Interest, linkPriority } from './interest.ts';
import type { Roam } from './request.ts';

const textOf = ({ title, text }: { title: string; text: string }): PaperText => ({ title, abstract: text });

/** Makes a site crawl a roam. With no topic or papers to start from, what is wanted is what the first page says. */
export async function steerSite(database: Database, runId: number, roam: Roam, given?: Interest): Promise<Steering> {
  let interest = given;
  const interestFor = (page: PaperText): Interest => (interest ??= new Interest([page]));
  const finds = await findsOf(database, runId);
  for (const { id, relevance } of finds)
    for (const text of (await getPages(database, [id])).map(textOf))
      if (relevance >= roam.threshold) interestFor(text).learn(text, relevance);

  // A page is judged once, before the interest learns from it.
  const relevances = new WeakMap<VisitedPage, number>();
  function relevanceOf(page: VisitedPage): number {
    const relevance = relevances.get(page) ?? interestFor(textOf(page)).relevanceOf(textOf(page));
    relevances.set(page, relevance);
    return relevance;
  }
  return {
    isRelevant: (page) => roam.order === 'breadth' || relevanceOf(page) >= roam.threshold,
    priorityOf({ text }, from) {
      if (!from) return undefined;
      // The user chose the start, which is often a home page that says little, so each of its links gets a try.
      const fromRelevance = Math.max(relevanceOf(from), from.depth === 0 ? 2 * roam.threshold : 0);
      const textRelevance = (interest as Interest).relevanceOf({ title: text });
      const priority = linkPriority(
        { fromRelevance, textRelevance, depth: from.depth + 1, linksOnPage: from.linkCount },
        roam,
      );
      return priority === undefined ? undefined : -priority;
    },
    async onKept(db, { page, pageId, via: link }) {
      const relevance = relevanceOf(page);
      const via: Via = link ? { kind: 'link', text: link.text, from: { url: link.url } } : { kind: 'start', text: '' };
      await findTasks(runId).add(db, [findTask({ id: pageId, relevance, depth: page.depth, via })], 'done');
      if (relevance >= roam.threshold) interest?.learn(textOf(page), relevance);
    },
  };
}
