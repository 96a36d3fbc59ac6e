import './insights-page.css';
import type { FunctionComponent, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Analysis, type NetworkName, TOPIC_COUNT } from '../../../analysis/analysis.ts';
import type { Paper } from '../../../paper/record.ts';
import { PaperItem } from '../paper/paper-item.tsx';
import { FilterChips } from '../search/search-notes.tsx';
import { selection } from '../search/selection.ts';
import { address, link, navigate } from '../shell/address.ts';
import { type ApiError, request, send } from '../shell/api.ts';
import { useTitle } from '../shell/page.ts';
import { Button, LinkButton, Problem } from '../ui/controls.tsx';
import type { FindingsProps } from './findings.tsx';
import { t } from './words.ts';

/** Loads once for each `key`. `useApi` would ask again, and so analyse again, at every step of a running crawl. */
function useOnce<Data>(key: string, load: () => Promise<Data>): { data?: Data; error?: ApiError } {
  const [state, setState] = useState<{ key?: string; data?: Data; error?: ApiError }>({});
  useEffect(() => {
    let wanted = true;
    load().then(
      (data) => wanted && setState({ key, data }),
      (error) => wanted && setState({ key, error }),
    );
    return () => {
      wanted = false;
    };
  }, [key]);
  return state.key === key ? state : {};
}

function LibraryItems({ ids }: { ids: number[] }): JSX.Element {
  const { data, error } = useOnce(ids.join(), () => send<{ hits: Paper[] }>('/insights/papers', { ids }));
  return (
    <>
      <Problem error={error} />
      {data?.hits.map((paper) => (
        <PaperItem key={paper.id} paper={paper} />
      ))}
    </>
  );
}

/** The charts' code is several times the rest of the page's, so it is fetched only here. */
async function loadFindings(path: string): Promise<{ analysis: Analysis; Findings: FunctionComponent<FindingsProps> }> {
  const [reply, { Findings }] = await Promise.all([request(path), import('./findings.tsx')]);
  return { analysis: await reply.json(), Findings };
}

export function InsightsPage(): JSX.Element {
  const { searchParams } = address.use();
  const query = searchParams.get('q') ?? '';
  const topics = searchParams.get('topics') ?? '';
  const [asked, setAsked] = useState(0);
  const path = (parameters = {}): string => link('/insights', { topics, sort: null, ...parameters }, selection());
  const { data, error } = useOnce(`${asked} ${path()}`, () => loadFindings(path()));
  useTitle(t.tab);

  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    navigate(path(Object.fromEntries(new FormData(event.currentTarget as HTMLFormElement))));
    setAsked(asked + 1);
  }
  const networkFiles = (network: NetworkName): JSX.Element[] =>
    Object.entries({ vosviewer: 'VOSviewer', gephi: 'Gephi' }).map(([format, name]) => (
      <LinkButton key={format} kind="quiet small" label={name} href={`/api${path({ format, network })}`} download />
    ));
  return (
    <div class="stack">
      <h1 class="visually-hidden">{t.tab}</h1>
      <form key={path()} class="row insights-form" onSubmit={onSubmit}>
        <input type="search" name="q" defaultValue={query} aria-label={t.query} placeholder={t.placeholder} />
        <label class="row small">
          {t.topicCount}
          <input
            type="number"
            name="topics"
            defaultValue={topics}
            min={TOPIC_COUNT.least}
            max={TOPIC_COUNT.most}
            placeholder={t.automatic}
          />
        </label>
        <Button kind="primary" label={t.analyse} type="submit" />
        {!!data?.analysis.papers && (
          <LinkButton icon="download" label={t.saveReport} href={`/api${path({ format: 'html' })}`} download />
        )}
      </form>
      <FilterChips />
      <Problem error={error} query={query} />
      {!data && !error && (
        <p class="blank" role="status">
          {t.working}
        </p>
      )}
      {data && <data.Findings analysis={data.analysis} Items={LibraryItems} networkFiles={networkFiles} />}
    </div>
  );
}
