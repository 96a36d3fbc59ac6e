import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { CLASS_LIMITS } from '../../../analysis/classes/labels.ts';
import type { ClassHit } from '../../api/classes.ts';
import { type ApiError, send } from '../shell/api.ts';
import { Button } from '../ui/controls.tsx';
import { Problem } from '../ui/problem.tsx';
import { t } from './words.ts';

export const LABEL_LIST = 'class-labels';

/** A paper's class, which the user can confirm, change or clear. The row keeps its place until the next sorting. */
export function LabelField({ hit, onSet }: { hit: ClassHit; onSet(label: string | null): void }): JSX.Element {
  const [text, setText] = useState(hit.label ?? '');
  const [saved, setSaved] = useState<string | null>();
  const [error, setError] = useState<ApiError>();
  const isSet = saved === undefined ? hit.isSet : saved !== null;
  const isPredicted = saved === undefined && !hit.isSet && hit.confidence !== null;

  async function save(typed: string): Promise<void> {
    try {
      const { label } = await send<{ label: string | null }>(`/papers/${hit.paper.id}/label`, { label: typed });
      setSaved(label);
      setText((now) => (now === typed ? (label ?? '') : now));
      setError(undefined);
      onSet(label);
    } catch (failure) {
      setError(failure as ApiError);
    }
  }

  return (
    <span class="row label-field">
      {saved === undefined && hit.conflict.length > 0 && <span class="tag warn">{t.conflict(hit.conflict)}</span>}
      {isSet && <span class="tag good">{t.set}</span>}
      {isPredicted && <span class="tag">{t.predicted(hit.confidence ?? 0)}</span>}
      <input
        list={LABEL_LIST}
        size={16}
        maxLength={CLASS_LIMITS.labelCharacters}
        aria-label={t.labelOf(hit.paper.title)}
        placeholder={t.placeholder}
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
        onChange={({ currentTarget }) => save(currentTarget.value)}
      />
      {isPredicted && <Button kind="small" label={t.confirm} onClick={() => save(text)} />}
      <Problem error={error} />
    </span>
  );
}
