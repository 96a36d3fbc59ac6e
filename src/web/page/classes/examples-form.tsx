import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { PassedOver } from '../../api/classes.ts';
import { link } from '../shell/address.ts';
import { send, useAction } from '../shell/api.ts';
import { Button } from '../ui/controls.tsx';
import { Problem } from '../ui/problem.tsx';
import { t } from './words.ts';

/** `kept` is how many examples the last file gave. */
export function ExamplesForm({ kept, onChange }: { kept: number; onChange(): void }): JSX.Element {
  const { act, busy, error } = useAction();
  const [passed, setPassed] = useState<PassedOver>();
  const change = (work: () => Promise<PassedOver | undefined>): Promise<void> =>
    act(async () => {
      setPassed(await work());
      onChange();
    });
  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    const field = String(form.get('field'));
    form.delete('field');
    change(() => send<PassedOver>(link('/classes/examples', { field }), form));
  }
  const forget = (): Promise<void> => change(() => send('/classes/examples', {}, 'DELETE').then(() => undefined));
  return (
    <details class="card">
      <summary>{t.fromFile}</summary>
      <form class="stack tight examples-form" onSubmit={onSubmit}>
        <label class="field">
          <span class="small">{t.file}</span>
          <input type="file" name="file" required />
        </label>
        <label class="field">
          <span class="small">{t.field}</span>
          <input name="field" required maxLength={100} />
        </label>
        <Button kind="primary" label={busy ? t.sorting : t.learn} type="submit" busy={busy} />
        <Problem error={error} />
        {passed && passed.unlabelled + passed.textless > 0 && (
          <p class="notice small">{t.passedOver(passed.unlabelled, passed.textless)}</p>
        )}
        {kept > 0 && (
          <>
            <p class="muted small">{t.kept(kept)}</p>
            <Button kind="small" label={t.forget} busy={busy} onClick={forget} />
          </>
        )}
      </form>
    </details>
  );
}
