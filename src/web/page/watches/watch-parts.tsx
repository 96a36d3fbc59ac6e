import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Check } from '../../../../db/watches/checks.ts';
import { backlogOf } from '../../../watch/describe-check.ts';
import type { WatchSummary } from '../../../watch/summarize-watch.ts';
import { say } from '../../../words/message.ts';
import { capitalized } from '../runs/states.tsx';
import { Troubles } from '../runs/troubles.tsx';
import { navigate } from '../shell/address.ts';
import { refresh, send, useAction } from '../shell/api.ts';
import { dateAndTime, worded } from '../shell/translated.ts';
import { Button, LinkButton } from '../ui/controls.tsx';
import { Problem } from '../ui/problem.tsx';
import { t } from './words.ts';

const REFRESH_EVERY_MS = 5_000;
const VERDICTS = { running: 'checkRunning', partial: 'checkIncomplete', failed: 'checkFailed' } as const;

/** Checks also run from cron, and the server's jobs say nothing of those. */
export function useRefreshing(): void {
  useEffect(() => {
    const timer = setInterval(() => document.hidden || refresh(), REFRESH_EVERY_MS);
    return () => clearInterval(timer);
  }, []);
}

export function CheckTags({ check }: { check: Check | null }): JSX.Element {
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
export function WatchStanding({ watch }: { watch: WatchSummary }): JSX.Element {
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
