import type { JSX } from 'preact';
import type { ListingState } from '../../../../db/schema/runs.ts';
import { groupBy } from '../../../paper/group-by.ts';
import type { SourceReport } from '../../../run/events.ts';
import { say } from '../../../words/message.ts';
import type { BrowseForm } from '../../api/browse.ts';
import { address, navigate } from '../shell/address.ts';
import { send, useAction } from '../shell/api.ts';
import { isActive, useJobs } from '../shell/jobs.ts';
import { language, languageOf, locale, worded } from '../shell/preferences.ts';
import { Button, Problem } from '../ui/controls.tsx';
import { CopyButton } from '../ui/copy-button.tsx';
import { sourceName } from '../ui/inline-text.tsx';
import { t } from './words.ts';

const UNTROUBLED = ['pending', 'complete', 'limit'] as const satisfies ListingState[];
type Trouble = Exclude<ListingState, (typeof UNTROUBLED)[number]>;

/** Opening the source's window may mend these. */
const WALLED: Trouble[] = ['challenge', 'login', 'skipped'];

function OpenWindow({ source }: { source: string }): JSX.Element {
  const { act, error } = useAction();
  const login = useJobs('login').find(({ label }) => label === source);
  const isOpen = login !== undefined && isActive(login);
  return (
    <>
      <Button
        kind="small"
        label={isOpen ? t.opened : t.openWindow(sourceName(source))}
        disabled={isOpen}
        onClick={() => act(() => send(`/sources/${source}/login`))}
      />
      <Problem error={login?.said ?? error} lead={login?.error ? t.noWindow : undefined} />
    </>
  );
}

/** Opens a window in which the user searches, and shows its run on the Crawl page. */
export function BrowseButton({
  kind = 'small',
  ...form
}: BrowseForm & { kind?: 'small' | 'quiet small' }): JSX.Element {
  const { act, busy, error } = useAction();
  async function open(): Promise<void> {
    await send('/browse', { ...form, language: language.get() });
    if (address.get().pathname !== '/crawl') navigate('/crawl');
  }
  const label = form.source ? t.browseAt(sourceName(form.source)) : t.browseElsewhere;
  return (
    <>
      <Button kind={kind} label={label} busy={busy} onClick={() => act(open)} />
      <Problem error={error} />
    </>
  );
}

function ByHand({ source, toPaste, run }: { source: string; toPaste: string[]; run?: number }): JSX.Element {
  return (
    <li class="stack tight">
      <div class="row spread">
        <p>{t.byHand(sourceName(source))}</p>
        <BrowseButton source={source} after={run} />
      </div>
      {toPaste.map((query) => (
        <p key={query} class="row">
          <code>{query}</code>
          <CopyButton text={query} />
        </p>
      ))}
    </li>
  );
}

interface Props {
  run?: number;
  sources: Record<string, Partial<Pick<SourceReport, 'state' | 'reason' | 'said' | 'toPaste'>>>;
  /** The name of the button that tries again. */
  button: string;
}

/** What held each source back and what to do next. */
export function Troubles({ run, sources, button }: Props): JSX.Element | null {
  const troubled = Object.entries(sources).flatMap(([source, { state = 'pending', reason, said = reason }]) =>
    UNTROUBLED.some((one) => one === state) ? [] : { source, state: state as Trouble, reason: said && worded(said) },
  );
  if (troubled.length === 0) return null;
  return (
    <ul class="notice small stack tight">
      {[...groupBy(troubled, ({ state }) => state)].map(([state, alike]) => (
        <li key={state} class="row spread">
          <div>
            <p>
              <strong>{new Intl.ListFormat(locale()).format(alike.map(({ source }) => sourceName(source)))}</strong>
              {t.colon}
              {worded(say(`advice.${state}`, { button }))}
            </p>
            {[...new Set(alike.flatMap(({ reason }) => reason ?? []))].map((reason) => (
              <p key={reason} class="muted" lang={languageOf(reason)}>
                {reason}
              </p>
            ))}
          </div>
          {WALLED.includes(state) && alike.map(({ source }) => <OpenWindow key={source} source={source} />)}
        </li>
      ))}
      {Object.entries(sources).map(
        ([source, { toPaste }]) => toPaste && <ByHand key={source} source={source} toPaste={toPaste} run={run} />,
      )}
    </ul>
  );
}
