import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { ScreeningHit } from '../../api/screening.ts';
import { Flags, Imprint, Keywords } from '../paper/paper-parts.tsx';
import { typeset } from '../paper/typeset.ts';
import { types } from '../paper/words.ts';
import { languageOf } from '../shell/translated.ts';
import { EmptyCard } from '../ui/controls.tsx';
import { DecisionPanel, DecisionTags } from './decision-panel.tsx';
import type { Screening } from './use-screening.ts';
import { t } from './words.ts';

function PaperToDecide({ paper, decisions }: ScreeningHit): JSX.Element {
  const abstract = paper.abstract ?? paper.abstractEn ?? paper.opening;
  useLayoutEffect(() => scrollTo(0, 0), [paper.id]);
  return (
    <article class="card stack tight reading">
      {decisions.length > 1 && <p class="notice">{t.conflict}</p>}
      <p class="row muted">
        <DecisionTags decisions={decisions} />
        <span class="tag">{types[paper.type]}</span>
        <Flags paper={paper} />
        <Imprint paper={paper} />
      </p>
      <h2 aria-live="polite" lang={languageOf(paper.title)}>
        <a href={`/papers/${paper.id}`}>{paper.title}</a>
      </h2>
      <p class="muted small">{paper.authors.join('; ')}</p>
      {abstract && abstract === paper.opening && <p class="muted">{t.onlyOpening}</p>}
      {abstract ? <p lang={languageOf(abstract)}>{typeset(abstract)}</p> : <p class="muted">{t.noAbstract}</p>}
      <Keywords keywords={paper.keywords} />
    </article>
  );
}

function LastAction({ last }: Pick<Screening, 'last'>): JSX.Element {
  const { verdict, reason = null } = last ?? {};
  return (
    <p class="row small last-action" role="status">
      {(verdict === 'included' || verdict === 'excluded') && <DecisionTags decisions={[{ verdict, reason }]} />}
      {verdict === 'undone' && <span class="tag">{t.undone}</span>}
      {verdict === 'undecided' && <span class="tag">{t.standings.undecided}</span>}
      <span class="muted">{last?.paper.title}</span>
    </p>
  );
}

/** One paper at a time, with the keys that decide it. */
export function Queue({ screening }: { screening: Screening }): JSX.Element {
  const { next, isRanked, counts } = screening.state ?? {};
  const hasBoth = !!counts?.included && !!counts.excluded;
  return (
    <div class="queue" aria-busy={screening.busy}>
      <div class="stack tight">
        <LastAction last={screening.last} />
        {next && <PaperToDecide {...next} />}
        {next === null && <EmptyCard title={counts?.included || counts?.excluded ? t.done : t.empty} />}
        {next && (isRanked || !hasBoth) && <p class="muted small">{isRanked ? t.ranked : t.unranked}</p>}
      </div>
      <DecisionPanel screening={screening} />
    </div>
  );
}
