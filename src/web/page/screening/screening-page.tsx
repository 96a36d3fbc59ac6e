import './screening-page.css';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect } from 'preact/hooks';
import type { Standing } from '../../../screening/standing.ts';
import { figure } from '../../../words/template.ts';
import type { ScreeningHit } from '../../api/screening.ts';
import { Flags, Imprint, Keywords, PaperItem } from '../paper/paper-item.tsx';
import { typeset } from '../paper/typeset.ts';
import { types } from '../paper/words.ts';
import { address, link, navigate } from '../shell/address.ts';
import { useApi } from '../shell/api.ts';
import { useTitle } from '../shell/page.ts';
import { languageOf } from '../shell/preferences.ts';
import { Button, EmptyCard, FormatLinks, LinkButton, Menu, Options, Problem } from '../ui/controls.tsx';
import { Pager, paging } from '../ui/pager.tsx';
import { DecisionPanel, DecisionTags } from './decision-panel.tsx';
import { type Screening, useScreening } from './use-screening.ts';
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

const PAGE_SIZE = 20;
const VIEWS: Standing[] = ['undecided', 'included', 'excluded', 'conflict'];

interface DecidedProps {
  project: string | undefined;
  standing: Standing;
  onOpen(id: number): void;
}

function Decided({ project, standing, onOpen }: DecidedProps): JSX.Element {
  const path = link('/screening/papers', { project, standing, ...paging(PAGE_SIZE) });
  const { data, error } = useApi<{ total: number; hits: ScreeningHit[] }>(path);
  return (
    <section class="stack tight">
      <h2 class="visually-hidden">{t.standings[standing]}</h2>
      <Problem error={error} />
      {data?.total === 0 && <p class="card blank">{t.empty}</p>}
      <ol>
        {data?.hits.map(({ paper, decisions }) => (
          <PaperItem key={paper.id} paper={paper}>
            <DecisionTags decisions={decisions} />
            <Button kind="small" label={t.change} onClick={() => onOpen(paper.id)} />
          </PaperItem>
        ))}
      </ol>
      {data && <Pager total={data.total} pageSize={PAGE_SIZE} />}
    </section>
  );
}

function ProjectScreening({ project }: { project: string | undefined }): JSX.Element {
  const screening = useScreening(project);
  const view = VIEWS.find((one) => one === address.get().searchParams.get('view')) ?? 'undecided';
  const { counts } = screening.state ?? {};
  if (!counts) return <Problem error={screening.error} />;
  const decided = counts.included + counts.excluded;
  const total = decided + counts.undecided + counts.conflict;
  const linkTo = (standing: Standing): string =>
    link('/screening', { view: standing === 'undecided' ? null : standing, page: null }, address.get().searchParams);
  const exported = view === 'undecided' ? 'included' : view;
  function open(id: number): void {
    screening.open(id);
    navigate(linkTo('undecided'));
  }
  return (
    <div class="stack tight">
      <div class="row spread">
        <nav class="row standings" aria-label={t.views}>
          {VIEWS.filter((standing) => standing !== 'conflict' || counts.conflict > 0).map((standing) => (
            <a
              key={standing}
              class="button quiet"
              href={linkTo(standing)}
              aria-current={standing === view || undefined}
            >
              {t.standings[standing]} <strong>{figure(counts[standing])}</strong>
            </a>
          ))}
        </nav>
        <div class="row">
          <LinkButton kind="quiet" label={t.report} href={link('/report', { project })} />
          <Menu label={t.export}>
            <a class="button quiet" href={link('/api/screening/decisions', { project })} download>
              {t.exportDecisions} <span class="muted small">.csv</span>
            </a>
            <p class="muted small">{t.exportPapers(t.standings[exported])}</p>
            <FormatLinks hrefOf={(format) => link('/api/screening/export', { project, standing: exported, format })} />
          </Menu>
        </div>
      </div>
      <progress class="screened" max={total || 1} value={decided} aria-label={t.progress(decided, total)} />
      <Problem error={screening.error} />
      {view === 'undecided' ? (
        <Queue screening={screening} />
      ) : (
        <Decided project={project} standing={view} onOpen={open} />
      )}
    </div>
  );
}

export function ScreeningPage(): JSX.Element {
  const { searchParams } = address.use();
  const { data, error } = useApi<{ projects: string[] }>('/screening/projects');
  // An empty project is the whole library.
  const project = (searchParams.get('project') ?? data?.projects[0]) || undefined;
  const choose = (name: string): string => `/screening?${new URLSearchParams({ project: name })}`;
  useTitle(t.title);
  // Once it is in the address, a crawl under another project cannot change what is being screened.
  useEffect(() => {
    if (data && !searchParams.has('project'))
      navigate(`${choose(project ?? '')}${searchParams.size > 0 ? `&${searchParams}` : ''}`, { replace: true });
  }, [data, searchParams]);
  return (
    <div class="stack tight">
      <header class="row">
        <h1>{t.title}</h1>
        {!!data?.projects.length && (
          <select
            aria-label={t.project}
            value={project ?? ''}
            onChange={({ currentTarget }) => {
              currentTarget.blur();
              navigate(choose(currentTarget.value));
            }}
          >
            <Options values={data.projects} />
            <option value="">{t.wholeLibrary}</option>
          </select>
        )}
      </header>
      <Problem error={error} />
      {data && <ProjectScreening key={project ?? ''} project={project} />}
    </div>
  );
}
