import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Sources, Translation } from '../../api/crawls.ts';
import { send, useAction } from '../shell/api.ts';
import { isActive, useJobs } from '../shell/jobs.ts';
import { languageOf, worded } from '../shell/translated.ts';
import { Button } from '../ui/controls.tsx';
import { CopyButton } from '../ui/copy-button.tsx';
import { Problem } from '../ui/problem.tsx';
import { SourceName, sourceName } from '../ui/source-name.tsx';
import { t } from './words.ts';

interface Props {
  source: Sources['sources'][number];
  chosen: boolean;
  verbatim: string | null;
  translation?: Translation;
  onToggle(): void;
  onVerbatim(text: string | null): void;
}

/** One source on the crawl form: whether to ask it, and with what. */
export function SourceRow({ source, chosen, verbatim, translation, onToggle, onVerbatim }: Props): JSX.Element {
  const { name, canSignIn, needsAccount } = source;
  const [editing, setEditing] = useState(verbatim !== null);
  const signIn = useAction();
  const login = useJobs('login').find(({ label }) => label === name);
  const signingIn = login !== undefined && isActive(login);
  const { searches = [], said: failure = login?.said } = translation ?? {};
  const text = searches.map((search) => search.text).join('\n');
  const where = [...new Set(searches.map(({ said }) => worded(said.where)))].join('; ');
  const notes = [...new Set(searches.flatMap(({ said }) => said.notes.map(worded)))];
  function switchEditing(): void {
    onVerbatim(editing ? null : searches.length === 1 ? text : null);
    setEditing(!editing);
  }
  return (
    <li class="source-row">
      <label class="choice">
        <input type="checkbox" checked={chosen} onChange={onToggle} />
        <SourceName source={name} />
      </label>
      {chosen && (
        <div class="stack tight">
          {editing ? (
            <textarea
              aria-label={t.verbatimOf(sourceName(name))}
              rows={2}
              value={verbatim ?? ''}
              onInput={({ currentTarget }) => onVerbatim(currentTarget.value)}
            />
          ) : (
            text && <pre>{text}</pre>
          )}
          <div class="row small muted">
            <span>
              <span lang={languageOf(where)}>{where}</span>
              {text && needsAccount && ' · '}
              {needsAccount && t.needsAccount}
            </span>
            {text && <CopyButton text={text} />}
            <Button kind="quiet small" label={editing ? t.translate : t.verbatim} onClick={switchEditing} />
            {canSignIn && (
              <Button
                kind="quiet small"
                label={signingIn ? t.signingIn : t.signIn}
                aria-label={signingIn ? undefined : t.signInTo(sourceName(name))}
                disabled={signingIn}
                onClick={() => signIn.act(() => send(`/sources/${name}/login`))}
              />
            )}
          </div>
          {notes.map((note) => (
            <p key={note} class="notice small" lang={languageOf(note)}>
              {note}
            </p>
          ))}
          <Problem error={failure ?? signIn.error} />
        </div>
      )}
    </li>
  );
}
