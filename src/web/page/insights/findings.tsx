import './findings.css';
import type { ComponentChildren, FunctionComponent, JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { chunks } from '../../../../db/chunks.ts';
import { type Analysis, NETWORKS, type NetworkName, type Topic } from '../../../analysis/analysis.ts';
import { language, systemTheme, theme, worded } from '../shell/preferences.ts';
import { Button } from '../ui/controls.tsx';
import { FigureCard } from './figure-card.tsx';
import { type Figure, LOOKS, type Look, type Mark } from './figures/figure.ts';
import { networkFigures } from './figures/network-figures.ts';
import { topicFigures, topicLabel } from './figures/topic-figures.ts';
import { trendFigures } from './figures/trend-figures.ts';
import { t } from './words.ts';

const PAGE_SIZE = 30;

/** Shows the papers with these ids, as the items of a list. */
export type PaperItems = FunctionComponent<{ ids: number[] }>;

interface Props {
  mark: Mark;
  Items: PaperItems;
  onClose(): void;
}

function PapersDialog({ mark: { label, papers }, Items, onClose }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const [shown, setShown] = useState(PAGE_SIZE);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog class="mark-papers" ref={dialog} onClose={onClose} closedby="any" aria-labelledby="mark-label">
      <header>
        <h2 id="mark-label">
          {label} <span class="muted small">{t.papers(papers.length)}</span>
        </h2>
        <Button kind="quiet" icon="close" aria-label={t.close} onClick={() => dialog.current?.close()} />
      </header>
      <ol>
        {[...chunks(papers.slice(0, shown), PAGE_SIZE)].map((ids) => (
          <Items key={ids[0]} ids={ids} />
        ))}
      </ol>
      {shown < papers.length && <Button label={t.more} onClick={() => setShown(shown + PAGE_SIZE)} />}
    </dialog>
  );
}

const SECTIONS = ['trends', 'topics', 'networks'] as const;
const TYPICAL_SHOWN = 3;

export interface FindingsProps {
  analysis: Analysis;
  Items: PaperItems;
  /** Links to a network's files. */
  networkFiles?(name: NetworkName): ComponentChildren;
}

function useLook(): Look {
  const [chosen, system] = [theme.use(), systemTheme.use()];
  return LOOKS[chosen === 'system' ? system : chosen];
}

function TopicCard({ topic, onMark }: { topic: Topic; onMark(mark: Mark): void }): JSX.Element {
  const label = topicLabel(topic);
  return (
    <li class="card stack tight">
      <h3>
        <button type="button" class="as-link" onClick={() => onMark({ label, papers: topic.papers })}>
          {label}
        </button>
      </h3>
      <p class="muted small">
        <strong>{t.papers(topic.count)}</strong> {topic.terms.join(t.comma)}
      </p>
      <ul class="small" aria-label={t.typical}>
        {topic.typical.slice(0, TYPICAL_SHOWN).map(({ id, title, year }) => (
          <li key={id}>
            <button type="button" class="as-link" onClick={() => onMark({ label: t.typical, papers: [id] })}>
              {title} <span class="muted">{year}</span>
            </button>
          </li>
        ))}
      </ul>
    </li>
  );
}

/** All the charts of an analysis: the body of the Insights page, and of the HTML report. */
export function Findings({ analysis, Items, networkFiles }: FindingsProps): JSX.Element {
  const [mark, setMark] = useState<Mark>();
  const look = useLook();
  const figures = useMemo(
    () => ({
      trends: trendFigures(analysis.trends),
      topics: topicFigures(analysis),
      networks: NETWORKS.flatMap((name) => networkFigures(name, analysis.networks[name])),
    }),
    [analysis, language.use()],
  );
  if (analysis.papers === 0) {
    return (
      <div class="blank" role="status">
        <h2>{t.nothing}</h2>
        <p>{t.addSome}</p>
      </div>
    );
  }
  const isDrawn = ({ rows }: Figure): boolean => rows.length > 0;
  const card = (figure: Figure): JSX.Element => (
    <FigureCard key={figure.id} figure={figure} analysis={analysis} look={look} onMark={setMark}>
      {NETWORKS.map((name) => figure.id === `${name}-network` && networkFiles?.(name))}
    </FigureCard>
  );
  return (
    <div class="stack findings">
      <div class="row spread">
        <p role="status">
          <strong>{t.scope(analysis.selection, analysis.papers)}</strong> <span class="muted small">{t.hint}</span>
        </p>
        <div class="row">
          {SECTIONS.map((section) => (
            <a key={section} href={`#${section}`}>
              {t.sections[section]}
            </a>
          ))}
        </div>
      </div>
      {!analysis.complete && (
        <details class="notice">
          <summary>{t.incomplete}</summary>
          <p>{analysis.said.map(worded).join(' ')}</p>
        </details>
      )}
      {SECTIONS.map((section) => {
        const undrawn = figures[section].filter((figure) => !isDrawn(figure)).map(({ id }) => t.titles[id]);
        return (
          <section key={section} id={section} class="stack">
            <h2>{t.sections[section]}</h2>
            <div class="figures">{figures[section].filter(isDrawn).map(card)}</div>
            {section === 'topics' && (
              <ol class="topic-cards">
                {analysis.topics.list.map((topic) => (
                  <TopicCard key={topic.number} topic={topic} onMark={setMark} />
                ))}
              </ol>
            )}
            {undrawn.length > 0 && <p class="muted small">{t.leftOut(undrawn)}</p>}
          </section>
        );
      })}
      {mark && <PapersDialog mark={mark} Items={Items} onClose={() => setMark(undefined)} />}
    </div>
  );
}
