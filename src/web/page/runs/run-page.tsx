import type { JSX } from 'preact';
import type { RunSummary } from '../../api/runs.ts';
import { address, link, navigate } from '../shell/address.ts';
import { send, useAction, useApi } from '../shell/api.ts';
import { type Page, useTitle } from '../shell/page.ts';
import { Problem } from '../ui/problem.tsx';
import { RunByline, RunOutcome, RunSources } from './run-parts.tsx';
import { SearchReport } from './search-report.tsx';
import { RunState } from './states.tsx';
import { Troubles } from './troubles.tsx';
import { t } from './words.ts';

function RunPage({ id }: { id: number }): JSX.Element {
  const { data: run, error } = useApi<RunSummary>(`/runs/${id}`);
  const resuming = useAction();
  useTitle(t.run(id));
  if (!run) return <Problem error={error} />;
  async function resume(): Promise<void> {
    await send(`/runs/${id}/resume`);
    navigate(run?.outcome ? '/crawl' : `/?run=${id}`);
  }
  return (
    <div class="stack">
      <header class="stack tight">
        <div class="row">
          <h1>{run.label || t.run(id)}</h1>
          <RunState report={run} />
        </div>
        <RunByline run={run} />
        <RunSources run={run} />
        <RunOutcome run={run} />
      </header>
      {run.canResume && <Troubles sources={run.sources} button={t.resume} />}
      <div class="row">
        {run.canResume && (
          <button
            type="button"
            class="button primary"
            aria-disabled={resuming.busy}
            onClick={() => resuming.act(resume)}
          >
            {t.resume}
          </button>
        )}
        {run.papers > 0 && (
          <a class="button" href={`/?run=${id}`}>
            {t.see(run.papers)}
          </a>
        )}
      </div>
      <Problem error={resuming.error} />
      {!run.outcome && <SearchReport scope={{ run: id }} />}
    </div>
  );
}

function ReportPage(): JSX.Element {
  const project = address.use().searchParams.get('project');
  const title = project ? t.project(project) : t.wholeReport;
  useTitle(title);
  return (
    <div class="stack">
      <header class="row spread">
        <h1>{title}</h1>
        {project && (
          <a class="button" href={link('/', { project })}>
            {t.seeAll}
          </a>
        )}
      </header>
      <SearchReport scope={{ project }} />
    </div>
  );
}

export const runPage: Page = { path: '/runs/:id', view: RunPage, under: '/runs' };
export const reportPage: Page = { path: '/report', view: ReportPage, under: '/runs' };
