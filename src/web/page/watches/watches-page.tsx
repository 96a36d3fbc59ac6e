import '../runs/runs.css';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Check } from '../../../../db/watches/checks.ts';
import { backlogOf } from '../../../watch/describe-check.ts';
import type { WatchSummary } from '../../../watch/summarize-watch.ts';
import { say } from '../../../words/message.ts';
import type { Sources } from '../../api/crawls.ts';
import type { WatchDetail } from '../../api/watches.ts';
import { PaperItem } from '../paper/paper-item.tsx';
import { capitalized } from '../runs/run-parts.tsx';
import { Troubles } from '../runs/troubles.tsx';
import { navigate } from '../shell/address.ts';
import { refresh, send, useAction, useApi } from '../shell/api.ts';
import { useTitle } from '../shell/page.ts';
import { dateAndTime, worded } from '../shell/preferences.ts';
import { Button, Field, LinkButton, Options, PageHeading, Problem } from '../ui/controls.tsx';
import { SourceName } from '../ui/inline-text.tsx';
import { currentPage, Pager } from '../ui/pager.tsx';
import { t } from './words.ts';

const REFRESH_EVERY_MS = 5_000;
const VERDICTS = { running: 'checkRunning', partial: 'checkIncomplete', failed: 'checkFailed' } as const;

/** Checks also run from cron, and the server's jobs say nothing of those. */
function useRefreshing(): void {
  useEffect(() => {
    const timer = setInterval(() => document.hidden || refresh(), REFRESH_EVERY_MS);
    return () => clearInterval(timer);
  }, []);
}

function CheckTags({ check }: { check: Check | null }): JSX.Element {
  if (!check) return <span class="tag">{t.notYet}</span>;
  const { state, papers } = check;
  return (
    <>
      {state !== 'complete' && (
        <span class={state === 'running' ? 'tag' : 'tag warn'}>{capitalized(say(VERDICTS[state]))}</span>
      )}
      {papers > 0 && <span class="tag good">{worded(say('checkFound', { papers }))}</span>}
      {papers === 0 && state === 'complete' && <span class="tag">{capitalized(say('checkFoundNothing'))}</span>}
    </>
  );
}

/** How a watch stands, and what can be done with it. */
function WatchStanding({ watch }: { watch: WatchSummary }): JSX.Element {
  const { id, schedule, project, webhook, lastCheck, nextCheckAt } = watch;
  const { act, busy, error } = useAction();
  const [isAsking, setAsking] = useState(false);
  const often = Object.hasOwn(t.schedules, schedule) ? t.schedules[schedule] : schedule;
  const facts = [often, lastCheck && t.next(dateAndTime(nextCheckAt)), project, webhook && `webhook ${webhook.label}`];
  async function remove(): Promise<void> {
    await send(`/watches/${id}`, {}, 'DELETE');
    navigate('/watches');
    refresh();
  }
  return (
    <>
      <p class="muted small">{facts.filter(Boolean).join(' · ')}</p>
      <Problem error={lastCheck?.said} />
      {lastCheck && <Troubles sources={lastCheck.sources} button={t.checkNow} />}
      {webhook?.error && <p class="notice bad">{worded(backlogOf(watch))}</p>}
      <Problem error={error} />
      <p class="row">
        <Button
          kind="small"
          label={t.checkNow}
          disabled={lastCheck?.state === 'running'}
          busy={busy}
          onClick={() => act(() => send(`/watches/${id}/checks`).then(refresh))}
        />
        <LinkButton
          kind="quiet small"
          label={t.feed}
          href={`/api/watches/${id}/feed`}
          target="_blank"
          rel="noreferrer"
        />
        <Button
          kind="quiet small"
          label={isAsking ? t.reallyRemove : t.remove}
          onBlur={() => setAsking(false)}
          onClick={() => (isAsking ? act(remove) : setAsking(true))}
        />
      </p>
    </>
  );
}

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

function WatchForm({ known }: { known: Sources['sources'] }): JSX.Element {
  const { act, busy, error } = useAction();
  const [sent, setSent] = useState('');
  function onSubmit(event: Event): void {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const data = new FormData(form);
    const sources = data.getAll('source');
    // A source that needs an account is a failure only if it is named, and is otherwise skipped.
    const isDefault = known.every(({ name, byDefault }) => sources.includes(name) === byDefault);
    const [query, schedule, project] = ['query', 'schedule', 'project'].map((name) => String(data.get(name)).trim());
    setSent(query ?? '');
    act(async () => {
      await send('/watches', {
        query,
        schedule,
        project: project || undefined,
        sources: isDefault ? undefined : sources,
      });
      form.reset();
      refresh();
    });
  }
  return (
    <form class="stack" onSubmit={onSubmit}>
      <Field label={t.query}>
        <input type="text" name="query" required />
      </Field>
      <fieldset>
        <legend>{t.sources}</legend>
        <div class="row">
          {known.map(({ name, byDefault }) => (
            <label key={name} class="choice">
              <input type="checkbox" name="source" value={name} defaultChecked={byDefault} />
              <SourceName source={name} />
            </label>
          ))}
        </div>
      </fieldset>
      <div class="fields">
        <Field label={t.schedule}>
          <select name="schedule">
            <Options values={['daily', 'weekly', 'monthly', 'hourly']} nameOf={(name) => t.schedules[name]} />
          </select>
        </Field>
        <Field label={t.project}>
          <input type="text" name="project" />
        </Field>
      </div>
      <Problem error={error} query={sent} />
      <p class="row">
        <Button kind="primary" label={t.add} type="submit" busy={busy} />
        <span class="muted small">{t.firstCheck}</span>
      </p>
    </form>
  );
}

export function WatchesPage(): JSX.Element {
  const { data, error } = useApi<{ watches: WatchSummary[] }>('/watches');
  const known = useApi<Sources>('/sources').data?.sources;
  useRefreshing();
  return (
    <div class="stack narrow">
      <PageHeading title={t.title} intro={t.intro} />
      <WatchForm known={known ?? []} />
      <Problem error={error} />
      <ol>
        {data?.watches.toReversed().map((watch) => (
          <li key={watch.id} class="run stack tight">
            <div class="row">
              <h2 class="clipped">
                <a href={`/watches/${watch.id}`}>{watch.query}</a>
              </h2>
              <CheckTags check={watch.lastCheck} />
            </div>
            <WatchStanding watch={watch} />
          </li>
        ))}
      </ol>
    </div>
  );
}
