import './crawl-panels.css';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { RunReport, SourceReport } from '../../../run/events.ts';
import type { Job } from '../../jobs/contract.ts';
import type { CrawlProgress } from '../../jobs/kinds/crawl.ts';
import { canResume, RunState, SourceState } from '../runs/states.tsx';
import { Troubles } from '../runs/troubles.tsx';
import { send, useAction, useApi } from '../shell/api.ts';
import { isActive, useJobs } from '../shell/jobs.ts';
import { Icon } from '../ui/icon.tsx';
import { Problem } from '../ui/problem.tsx';
import { SourceName, sourceColour, sourceName } from '../ui/source-name.tsx';
import { t } from './words.ts';

export type CrawlJob = Job<CrawlProgress, RunReport>;

export const useCrawls = (): CrawlJob[] => useJobs('crawl');

interface LaneProps {
  source: string;
  live: CrawlProgress['sources'][string];
  /** Once the crawl has ended. */
  ended?: SourceReport;
  limit: number;
}

function Lane({ source, live, ended, limit }: LaneProps): JSX.Element {
  const { listed = 0, total = null, details = 0, state = 'pending' } = ended ?? live;
  const { activity = 'starting', queued = 0, secondsLeft } = ended ? { activity: 'stopped' as const } : live;
  const work = Math.max(listed, Math.min(total ?? limit, limit)) + details + queued;
  const share = state === 'complete' && queued === 0 ? 1 : (listed + details) / (work || 1);
  const facts = [
    (total !== null || listed > 0) && t.listed(listed, total),
    details > 0 && t.details(details),
    !!secondsLeft && t.left(Math.ceil(secondsLeft)),
  ];
  return (
    <li data-source={source} style={sourceColour(source)}>
      <div class="row spread">
        <strong>
          <SourceName source={source} />
        </strong>
        {activity === 'stopped' ? (
          <SourceState state={state} />
        ) : (
          <span class={activity === 'needs-user' ? 'tag warn' : 'muted small'}>{t.activities[activity]}</span>
        )}
      </div>
      <progress aria-label={sourceName(source)} value={share} />
      <p class="muted small">{facts.filter(Boolean).join(' · ')}</p>
    </li>
  );
}

function CrawlPanel({ job, progress, onDismiss }: { job: CrawlJob; progress: CrawlProgress; onDismiss(): void }) {
  const { run, sources, notices } = progress;
  const stored = useApi<RunReport>(`/runs/${run}`).data;
  const report = job.result ?? stored;
  const { act, busy, error } = useAction();
  const active = isActive(job);
  const post = (path: string, body?: object) => (): Promise<void> => act(() => send(path, body));
  const waiting = Object.entries(sources).filter(
    ([source, { activity }]) => active && (activity === 'needs-user' || job.questions.includes(source)),
  );
  return (
    <section class="card stack crawl-panel">
      <div class="row">
        <span role="status" class="row">
          {active && <span class="pulse" />}
          {active && (job.state === 'stopping' ? t.stopping : t.searching)}
          {job.result && <RunState report={job.result} />}
        </span>
        <h2>{job.label}</h2>
        {!!report?.papers && (
          <p class="row small">
            <a href={`/?run=${run}`}>{t.papers(report.papers)}</a>
            <span class="muted">{t.added(report.added)}</span>
          </p>
        )}
        <div class="row actions">
          {active && (
            <button
              type="button"
              class="button small"
              disabled={job.state === 'stopping'}
              onClick={post(`/jobs/${job.id}/stop`)}
            >
              {t.stop}
            </button>
          )}
          {!active && report && canResume(report) && (
            <button
              type="button"
              class="button primary small"
              aria-disabled={busy}
              onClick={post(`/runs/${run}/resume`)}
            >
              {t.resume}
            </button>
          )}
          {!active && (
            <>
              <a class="button small" href={`/runs/${run}`}>
                {t.report}
              </a>
              <button type="button" class="button quiet small" aria-label={t.dismiss} onClick={onDismiss}>
                <Icon name="close" />
              </button>
            </>
          )}
        </div>
      </div>
      <ul class="lanes">
        {Object.entries(sources).map(([source, live]) => (
          <Lane
            key={source}
            source={source}
            live={live}
            ended={active ? undefined : report?.sources[source]}
            limit={typeof report?.limit === 'number' ? report.limit : Number.MAX_SAFE_INTEGER}
          />
        ))}
      </ul>
      {waiting.map(([source, { wall = 'challenge' }]) => (
        <div key={source} class="notice row spread" role="alert">
          <p>
            <strong>{t.walls[wall](sourceName(source))}</strong>{' '}
            {job.questions.includes(source) ? t.othersGoOn : t.inWindow}
          </p>
          {job.questions.includes(source) && (
            <button type="button" class="button primary" onClick={post(`/jobs/${job.id}/answer`, { question: source })}>
              {t.openWindow(sourceName(source))}
            </button>
          )}
        </div>
      ))}
      <Troubles sources={active ? sources : (report?.sources ?? {})} button={t.resume} />
      {notices.length > 0 && (
        <ul class="muted small">
          {[...new Map(notices.map((note) => [note.source + note.message, note]))].map(
            ([key, { source, message, pauseSeconds }]) => (
              <li key={key}>
                {source && `${sourceName(source)}: `}
                {pauseSeconds !== undefined && t.paused(pauseSeconds)}
                <span lang="en">{message}</span>
              </li>
            ),
          )}
        </ul>
      )}
      <Problem error={error} />
      {job.error && <Problem error={new Error(job.error)} lead={t.failed} />}
    </section>
  );
}

const DISMISSED = 'siku-dismissed';

/** The crawls that are running, and until it is dismissed the last one, with any that ran beside it. */
export function CrawlPanels(): JSX.Element {
  const crawls = useCrawls().filter(({ progress }) => progress);
  const shown = useMemo(
    () => crawls.filter((job, at) => at === 0 || isActive(job)).map(({ id }) => id),
    [crawls[0]?.id],
  );
  const [dismissed, setDismissed] = useState(sessionStorage.getItem(DISMISSED)?.split(' ') ?? []);
  const nameOf = ({ id, progress }: CrawlJob): string => `${id}:${progress?.run}`;
  function dismiss(job: CrawlJob): void {
    const names = [...dismissed, nameOf(job)];
    sessionStorage.setItem(DISMISSED, names.join(' '));
    setDismissed(names);
  }
  return (
    <>
      {crawls.map(
        (job) =>
          job.progress &&
          (isActive(job) || (shown.includes(job.id) && !dismissed.includes(nameOf(job)))) && (
            <CrawlPanel key={job.id} job={job} progress={job.progress} onDismiss={() => dismiss(job)} />
          ),
      )}
    </>
  );
}
