import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { type Decision, LONGEST_REASON } from '../../../screening/standing.ts';
import { useListener } from '../shell/page.ts';
import { Button, Options } from '../ui/controls.tsx';
import type { Screening } from './use-screening.ts';
import { t } from './words.ts';

export function DecisionTags({ decisions }: { decisions: Pick<Decision, 'verdict' | 'reason'>[] }): JSX.Element[] {
  return decisions.map(({ verdict, reason }) => (
    <span key={verdict} class={verdict === 'included' ? 'tag good' : 'tag bad'}>
      {[t.standings[verdict], reason].filter(Boolean).join(' · ')}
    </span>
  ));
}

const NUMBERED_REASONS = 9;
const REASON_LIST = 'screening-reasons';

interface Action {
  key: string;
  name: string;
  run(): void;
}

function KeyButton({ action, busy, kind = '' }: { action: Action; busy: boolean; kind?: string }): JSX.Element {
  const label = [<kbd key="key">{action.key}</kbd>, action.name];
  return <Button kind={kind} label={label} aria-keyshortcuts={action.key} busy={busy} onClick={action.run} />;
}

/** By the key's place where an input method has taken the letter. A held key decides one paper, not a stream of them. */
function useKeys(actions: Action[]): void {
  useListener('keydown', (event) => {
    const isTyping = (event.target as Element).matches('input, select, textarea');
    if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = /^[a-z\d]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace(/^(?:Key|Digit)/, '');
    const action = actions.find((one) => one.key === key);
    if (!action) return;
    event.preventDefault();
    action.run();
  });
}

export function DecisionPanel({ screening }: { screening: Screening }): JSX.Element {
  const { state, busy, decide, skip, undo } = screening;
  const field = useRef<HTMLInputElement>(null);
  const used = state?.reasons.flatMap(({ reason }) => reason || []) ?? [];
  // A reason keeps its number for as long as the page is open.
  const seen = useRef(new Set<string>());
  for (const reason of [...t.usual, ...used]) seen.current.add(reason);
  const reasons = [...seen.current].filter((reason) => t.usual.includes(reason) || used.includes(reason));

  const typed = (): string | undefined => field.current?.value.trim() || undefined;
  const include = { key: 'I', name: t.include, run: () => decide('included', typed()) };
  const exclude = { key: 'E', name: t.exclude, run: () => decide('excluded', typed()) };
  const others = [
    { key: 'S', name: t.skip, run: skip },
    { key: 'U', name: t.undo, run: undo },
  ];
  const numbered = reasons
    .slice(0, NUMBERED_REASONS)
    .map((name, at) => ({ key: `${at + 1}`, name, run: () => decide('excluded', name) }));
  useKeys([include, exclude, ...others, ...numbered, { key: 'R', name: t.reason, run: () => field.current?.focus() }]);
  useLayoutEffect(() => {
    if (field.current) field.current.value = '';
  }, [state]);

  function onFieldKey(event: KeyboardEvent): void {
    if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    field.current?.blur();
    if (event.key === 'Enter') exclude.run();
  }

  const isIdle = busy || !state?.next;
  return (
    <section class="stack tight decision-panel" aria-label={t.actions}>
      <div class="pair">
        <KeyButton action={include} busy={isIdle} kind="primary" />
        <KeyButton action={exclude} busy={isIdle} />
        {others.map((action) => (
          <KeyButton key={action.key} action={action} busy={busy} kind="quiet" />
        ))}
      </div>
      {!!state?.next?.decisions.length && <Button kind="quiet" label={t.withdraw} onClick={() => decide(null)} />}
      <h2 class="small muted">{t.excludeAs}</h2>
      <div class="reasons">
        {numbered.map((action) => (
          <KeyButton key={action.name} action={action} busy={isIdle} kind="quiet" />
        ))}
      </div>
      <label class="field">
        <span class="row small">
          <kbd>R</kbd> {t.reason}
        </span>
        <input ref={field} list={REASON_LIST} maxLength={LONGEST_REASON} aria-keyshortcuts="R" onKeyDown={onFieldKey} />
        <span class="muted small">{t.reasonHint}</span>
      </label>
      <datalist id={REASON_LIST}>
        <Options values={reasons} />
      </datalist>
    </section>
  );
}
