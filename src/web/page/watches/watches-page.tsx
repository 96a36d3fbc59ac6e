import '../runs/runs.css';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { WatchSummary } from '../../../watch/summarize-watch.ts';
import type { Sources } from '../../api/crawls.ts';
import { refresh, send, useAction, useApi } from '../shell/api.ts';
import { Button, Field, Options, PageHeading } from '../ui/controls.tsx';
import { Problem } from '../ui/problem.tsx';
import { SourceName } from '../ui/source-name.tsx';
import { CheckTags, useRefreshing, WatchStanding } from './watch-parts.tsx';
import { t } from './words.ts';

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
