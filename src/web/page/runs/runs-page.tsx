import './runs.css';
import type { JSX } from 'preact';
import type { RunSummary } from '../../api/runs.ts';
import { useApi } from '../shell/api.ts';
import { useTitle } from '../shell/page.ts';
import { EmptyCard, LinkButton } from '../ui/controls.tsx';
import { currentPage, Pager } from '../ui/pager.tsx';
import { Problem } from '../ui/problem.tsx';
import { RunByline, RunSources } from './run-parts.tsx';
import { RunState } from './states.tsx';
import { t } from './words.ts';

const PAGE_SIZE = 15;

export function RunsPage(): JSX.Element {
  const path = `/runs?limit=${PAGE_SIZE}&offset=${(currentPage() - 1) * PAGE_SIZE}`;
  const { data, error } = useApi<{ total: number; runs: RunSummary[] }>(path);
  useTitle(t.title);
  return (
    <div class="stack">
      <header class="row spread">
        <h1>{t.title}</h1>
        {!!data?.total && <LinkButton label={t.wholeReport} href="/report" />}
      </header>
      <Problem error={error} />
      {data?.total === 0 && <EmptyCard title={t.none} hint={t.first} />}
      <ol>
        {data?.runs.map((run) => (
          <li key={run.run} class="run stack tight">
            <div class="row">
              <h2 class="clipped">
                <a href={`/runs/${run.run}`}>{run.label || t.run(run.run)}</a>
              </h2>
              <RunState report={run} />
              {run.papers > 0 && <a href={`/?run=${run.run}`}>{t.papers(run.papers)}</a>}
            </div>
            <RunByline run={run} />
            <RunSources run={run} />
          </li>
        ))}
      </ol>
      {data && <Pager total={data.total} pageSize={PAGE_SIZE} />}
    </div>
  );
}
