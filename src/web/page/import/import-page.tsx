import './import-page.css';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { InputError } from '../../../errors.ts';
import type { ImportResult } from '../../../formats/import/import-files.ts';
import { say } from '../../../words/message.ts';
import type { ImportProgress } from '../../jobs/kinds.ts';
import { LIMITS } from '../../limits.ts';
import { link, navigate } from '../shell/address.ts';
import { send, useAction } from '../shell/api.ts';
import { useJobs } from '../shell/jobs.ts';
import type { Page } from '../shell/page.ts';
import { createStore } from '../shell/preferences.ts';
import { Button, Field, PageHeading } from '../ui/controls.tsx';
import { Icon } from '../ui/icon.tsx';
import { Problem } from '../ui/problem.tsx';
import { ImportCard } from './import-card.tsx';
import { t } from './words.ts';

const INPUT_TYPES: Record<string, string> = { date: 'date', total: 'number' };

/** Files dropped on any page wait here for the import page. */
const dropped = createStore<File[]>([]);

addEventListener('dragover', (event) => {
  if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
});
addEventListener('drop', (event) => {
  // A file field takes its own drop: a file of labelled examples must not become papers.
  if (!event.dataTransfer?.files.length || (event.target as Element).matches('input[type=file]')) return;
  event.preventDefault();
  navigate('/import');
  dropped.set([...event.dataTransfer.files]);
});

async function upload(files: File[], options: FormData): Promise<void> {
  if (files.reduce((bytes, { size }) => bytes + size, 0) > LIMITS.uploadBytes) {
    throw new InputError(say('uploadTooLarge', { megabytes: LIMITS.uploadBytes / 2 ** 20 }));
  }
  const body = new FormData();
  for (const file of files) body.append('files', file);
  await send(link('/imports', Object.fromEntries(options) as Record<string, string>), body);
}

function ImportPage(): JSX.Element {
  const jobs = useJobs<ImportProgress, ImportResult>('import');
  const { act, busy, error } = useAction();
  const options = useRef<HTMLFormElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const waiting = dropped.use();
  useEffect(() => {
    if (waiting.length === 0 || busy) return;
    dropped.set([]);
    act(() => upload(waiting, new FormData(options.current ?? undefined)));
  }, [waiting, busy]);

  return (
    <div class="stack narrow">
      <PageHeading title={t.title} intro={t.intro} />
      <div class="blank drop-zone">
        <Icon name="upload" />
        <h2>{busy ? t.sending : t.drop}</h2>
        <Button kind="primary" label={t.choose} onClick={() => picker.current?.click()} />
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget }) => {
            dropped.set([...(currentTarget.files ?? [])]);
            currentTarget.value = '';
          }}
        />
        <p class="small">{t.formats}</p>
      </div>
      <details>
        <summary class="muted">{t.aboutSearch}</summary>
        <form ref={options} class="fields">
          {Object.entries(t.options).map(([name, label]) => (
            <Field key={name} label={label}>
              <input name={name} type={(INPUT_TYPES[name] ?? 'text') as 'text'} />
            </Field>
          ))}
        </form>
      </details>
      <Problem error={error} />
      <ol class="stack">
        {jobs.map((job) => (
          <ImportCard key={job.id} job={job} />
        ))}
      </ol>
    </div>
  );
}

export const importPage: Page = { path: '/import', view: ImportPage, tab: () => t.tab };
