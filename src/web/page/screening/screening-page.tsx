import './screening-page.css';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Standing } from '../../../screening/standing.ts';
import { figure } from '../../../words/template.ts';
import type { ScreeningHit } from '../../api/screening.ts';
import { PaperItem } from '../paper/paper-item.tsx';
import { address, link, navigate } from '../shell/address.ts';
import { useApi } from '../shell/api.ts';
import { type Page, useTitle } from '../shell/page.ts';
import { Button, LinkButton, Options } from '../ui/controls.tsx';
import { FormatLinks, Menu } from '../ui/menu.tsx';
import { Pager, paging } from '../ui/pager.tsx';
import { Problem } from '../ui/problem.tsx';
import { DecisionTags } from './decision-panel.tsx';
import { Queue } from './queue.tsx';
import { useScreening } from './use-screening.ts';
import { t } from './words.ts';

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

function ScreeningPage(): JSX.Element {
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

export const screeningPage: Page = { path: '/screening', view: ScreeningPage, tab: () => t.tab };
