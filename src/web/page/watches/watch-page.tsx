import type { JSX } from 'preact';
import type { WatchDetail } from '../../api/watches.ts';
import { PaperItem } from '../paper/paper-item.tsx';
import { useApi } from '../shell/api.ts';
import { useTitle } from '../shell/page.ts';
import { dateAndTime } from '../shell/translated.ts';
import { currentPage, Pager } from '../ui/pager.tsx';
import { Problem } from '../ui/problem.tsx';
import { CheckTags, useRefreshing, WatchStanding } from './watch-parts.tsx';
import { t } from './words.ts';

const PAGE_SIZE = 20;

export function WatchPage({ id }: { id: number }): JSX.Element {
  const path = `/watches/${id}?limit=${PAGE_SIZE}&offset=${(currentPage() - 1) * PAGE_SIZE}`;
  const { data, error } = useApi<WatchDetail>(path);
  useTitle(data?.watch.query ?? t.tab);
  useRefreshing();
  if (!data) return <Problem error={error} />;
  const { watch, checks, total, finds } = data;
  return (
    <div class="stack narrow">
      <header class="stack tight">
        <div class="row">
          <h1>{watch.query}</h1>
          <CheckTags check={watch.lastCheck} />
        </div>
        <WatchStanding watch={watch} />
        {!watch.webhook && (
          <p class="muted small">
            {t.setWebhook}
            <code>siku watch set {id} --webhook URL</code>
          </p>
        )}
      </header>
      <section class="stack tight">
        <h2>{t.checks}</h2>
        <ol class="stack tight">
          {checks.map((check) => (
            <li key={check.id} class="row small">
              {check.run ? (
                <a href={`/runs/${check.run}`}>{dateAndTime(check.startedAt)}</a>
              ) : (
                dateAndTime(check.startedAt)
              )}
              <CheckTags check={check} />
            </li>
          ))}
        </ol>
      </section>
      <section>
        <h2>{t.papers(total)}</h2>
        <ol>
          {finds.map(({ paper, foundAt }) => (
            <PaperItem key={paper.id} paper={paper}>
              <span class="muted small">{t.foundAt(dateAndTime(foundAt))}</span>
            </PaperItem>
          ))}
        </ol>
      </section>
      <Pager total={total} pageSize={PAGE_SIZE} />
    </div>
  );
}
