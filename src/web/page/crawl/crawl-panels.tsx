import './crawl-panels.css';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { RunReport, SourceReport } from '../../../run/events.ts';
import { pagesCells, sourceCells } from '../../../run/progress.ts';
import { say, type Value } from '../../../words/message.ts';
import type { RunSummary } from '../../api/runs.ts';
import type { Job } from '../../jobs/contract.ts';
import type { CrawlProgress } from '../../jobs/run-job.ts';
import { capitalized, RunOutcome, RunState, SourceState } from '../runs/run-parts.tsx';
import { Troubles } from '../runs/troubles.tsx';
import { t as runWords } from '../runs/words.ts';
import { send, useAction, useApi } from '../shell/api.ts';
import { isActive, useJobs } from '../shell/jobs.ts';
import { languageOf, worded } from '../shell/preferences.ts';
import { Button, LinkButton, Problem } from '../ui/controls.tsx';
import { SourceName, sourceColour, sourceName } from '../ui/inline-text.tsx';
import { t } from './words.ts';

export type CrawlJob = Job<CrawlProgress, RunReport>;

export const useCrawls = (): CrawlJob[] => useJobs('crawl');

const Facts = ({ cells }: { cells: Value[] }): JSX.Element => (
  <p class="muted small">{cells.filter(Boolean).map(worded).join(' · ')}</p>
);

interface LaneProps {
  source: string;
  /** Absent once the run has ended. */
  live?: CrawlProgress['sources'][string];
  stored?: SourceReport;
  limit: number;
}

function Lane({ source, live, stored, limit }: LaneProps): JSX.Element {
  const { listed = 0, total = null, details = 0, state = 'pending' } = { ...stored, ...live };
  const {
    activity = listed > 0 ? 'listing' : 'starting',
    queued = 0,
    secondsLeft = null,
  } = live ?? { activity: 'stopped' };
  const work = Math.max(listed, Math.min(total ?? limit, limit)) + details + queued;
  const share = state === 'complete' && queued === 0 ? 1 : (listed + details) / (work || 1);
  const [doing, ...facts] = sourceCells({ activity, state, total, listed, details, queued, secondsLeft });
  return (
    <li data-source={source} style={sourceColour(source)}>
      <div class="row spread">
        <strong>
          <SourceName source={source} />
        </strong>
        {activity === 'stopped' ? (
          <SourceState state={state} />
        ) : (
          <span class={activity === 'needs-user' ? 'tag warn' : 'muted small'}>{capitalized(doing)}</span>
        )}
      </div>
      <progress aria-label={sourceName(source)} value={share} />
      <Facts cells={total === null && listed === 0 ? [] : facts} />
    </li>
  );
}

function CrawlPanel({ job, progress, onDismiss }: { job: CrawlJob; progress: CrawlProgress; onDismiss(): void }) {
  const { run, sources, pages, notices } = progress;
  const stored = useApi<RunSummary>(`/runs/${run}`).data;
  const report = stored && { ...stored, ...job.result };
  const { act, busy, error } = useAction();
  const active = isActive(job);
  const post = (path: string, body?: object) => (): Promise<void> => act(() => send(path, body));
  const waiting = Object.entries(sources).filter(
    ([source, { activity }]) => active && (activity === 'needs-user' || job.questions.includes(source)),
  );
  const lanes = Object.entries(sources).filter(([source]) => active || report?.sources[source]);
  const notes = notices.map(({ source, message, said = message }) =>
    worded(source ? say('ofSource', { source: sourceName(source), said }) : said),
  );
  return (
    <section class="card stack crawl-panel">
      <div class="row">
        <span role="status" class="row">
          {active && <span class="pulse" />}
          {active && (job.state === 'stopping' ? t.stopping : t.searching)}
          {job.result && <RunState report={job.result} />}
        </span>
        <h2 class="clipped">{job.label}</h2>
        {!!report?.papers && (
          <p class="row small">
            <a href={`/?run=${run}`}>{runWords.see(report.papers)}</a>
            <span class="muted">{runWords.added(report.added)}</span>
          </p>
        )}
        <div class="row actions">
          {active && (
            <Button
              kind="small"
              label={t.stop}
              disabled={job.state === 'stopping'}
              onClick={post(`/jobs/${job.id}/stop`)}
            />
          )}
          {!active && report?.canResume && (
            <Button kind="primary small" label={runWords.resume} busy={busy} onClick={post(`/runs/${run}/resume`)} />
          )}
          {!active && (
            <>
              <LinkButton kind="small" label={t.report} href={`/runs/${run}`} />
              <Button kind="quiet small" icon="close" aria-label={t.dismiss} onClick={onDismiss} />
            </>
          )}
        </div>
      </div>
      <ul class="lanes">
        {lanes.map(([source, live]) => (
          <Lane
            key={source}
            source={source}
            live={active ? live : undefined}
            stored={report?.sources[source]}
            limit={typeof report?.limit === 'number' ? report.limit : Number.MAX_SAFE_INTEGER}
          />
        ))}
      </ul>
      {active && pages && <Facts cells={pagesCells(pages)} />}
      {!active && report && <RunOutcome run={report} />}
      {waiting.map(([source, { wall = 'challenge' }]) => (
        <div key={source} class="notice row spread" role="alert">
          <p>
            <strong>{t.walls[wall](sourceName(source))}</strong>{' '}
            {job.questions.includes(source) ? t.othersGoOn : t.inWindow}
          </p>
          {job.questions.includes(source) && (
            <Button
              kind="primary"
              label={runWords.openWindow(sourceName(source))}
              onClick={post(`/jobs/${job.id}/answer`, { question: source })}
            />
          )}
        </div>
      ))}
      {report?.kind !== 'browse' && (
        <Troubles run={run} sources={active ? sources : (report?.sources ?? {})} button={runWords.resume} />
      )}
      {notes.length > 0 && (
        <ul class="muted small">
          {[...new Set(notes)].map((note) => (
            <li key={note} lang={languageOf(note)}>
              {note}
            </li>
          ))}
        </ul>
      )}
      <Problem error={error} />
      <Problem error={job.said} lead={t.failed} />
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
