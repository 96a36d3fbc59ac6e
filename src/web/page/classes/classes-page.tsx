import './classes-page.css';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { CLASS_LIMITS } from '../../../analysis/classes/labels.ts';
import { figure } from '../../../words/template.ts';
import type { ClassHit, ClassSummary, PassedOver } from '../../api/classes.ts';
import { PaperItem } from '../paper/paper-item.tsx';
import { address, link } from '../shell/address.ts';
import { type ApiError, send, useAction, useApi } from '../shell/api.ts';
import { Button, FormatLinks, Menu, Options, PageHeading, Problem, TableHead } from '../ui/controls.tsx';
import { FindForm } from '../ui/find-form.tsx';
import { Pager, paging } from '../ui/pager.tsx';
import { t } from './words.ts';

const LABEL_LIST = 'class-labels';

/** A paper's class, which the user can confirm, change or clear. The row keeps its place until the next sorting. */
function LabelField({ hit, onSet }: { hit: ClassHit; onSet(label: string | null): void }): JSX.Element {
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

/** `kept` is how many examples the last file gave. */
function ExamplesForm({ kept, onChange }: { kept: number; onChange(): void }): JSX.Element {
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

const PAGE_SIZE = 20;

function ClassTable({ classes, chosen }: Pick<ClassSummary, 'classes'> & { chosen: string | null }): JSX.Element {
  return (
    <table class="table class-table">
      <TableHead names={t.columns} numbersFrom={1} />
      <tbody>
        {classes.map(({ label, papers, examples }) => (
          <tr key={label}>
            <th scope="row">
              <a href={link('/classes', { class: label })} aria-current={label === chosen ? 'true' : undefined}>
                {label}
              </a>
            </th>
            <td class="number">{figure(papers)}</td>
            <td class="number">{figure(examples)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface PapersProps {
  summary: ClassSummary;
  onSet(label: string | null): void;
}

function Papers({ summary, onSet }: PapersProps): JSX.Element {
  const { searchParams } = address.use();
  const [chosen, q] = [searchParams.get('class'), searchParams.get('q')];
  // The address changes with each sorting, so the list is asked for again.
  const path = link('/classes/papers', { class: chosen, q, ...paging(PAGE_SIZE), sorting: summary.version });
  const { data, error } = useApi<{ total: number; hits: ClassHit[] }>(path);
  return (
    <section class="stack tight">
      <div class="row spread">
        <div class="row">
          <h2>{chosen ?? t.all}</h2>
          <span class="muted" role="status">
            {data && t.papers(data.total)}
          </span>
          {chosen !== null && <a href="/classes">{t.all}</a>}
        </div>
        <div class="row">
          <FindForm label={t.find} />
          {chosen !== null && (
            <Menu label={t.export}>
              <p class="muted small">{t.exportAll}</p>
              <FormatLinks hrefOf={(format) => link('/api/classes/export', { class: chosen, format })} />
            </Menu>
          )}
        </div>
      </div>
      {chosen === null && !q && summary.validation && <p class="muted small">{t.unsureFirst}</p>}
      <Problem error={error} query={q ?? undefined} />
      <ol>
        {data?.hits.map((hit) => (
          <PaperItem key={hit.paper.id} paper={hit.paper}>
            <LabelField key={`${hit.isSet} ${hit.label} ${hit.confidence}`} hit={hit} onSet={onSet} />
          </PaperItem>
        ))}
      </ol>
      {data && <Pager total={data.total} pageSize={PAGE_SIZE} />}
    </section>
  );
}

export function ClassesPage(): JSX.Element {
  const chosen = address.use().searchParams.get('class');
  const [round, setRound] = useState(0);
  const [typed, setTyped] = useState<(string | null)[]>([]);
  const { data: summary, error, loading } = useApi<ClassSummary>(link('/classes', { round }));
  const { validation, classes = [] } = summary ?? {};
  const labels = new Set([...classes.map(({ label }) => label), ...typed.filter((label) => label !== null)]);
  function sortAgain(): void {
    setTyped([]);
    setRound((last) => last + 1);
  }
  return (
    <div class="stack">
      <PageHeading title={t.title} intro={t.intro} />
      <Problem error={error} />
      <div class="classes">
        <aside class="stack" aria-label={t.classes}>
          <div class="card stack tight" role="status">
            {loading && <p>{t.sorting}</p>}
            {!loading && summary && !validation && <p class="small">{t.howTo}</p>}
            {!loading && validation && (
              <>
                <strong>{t.accuracy(validation.accuracy)}</strong>
                <p class="muted small">{t.basis(validation.examples, validation.largestShare)}</p>
              </>
            )}
          </div>
          <ExamplesForm kept={summary?.fromFile ?? 0} onChange={sortAgain} />
          {classes.length > 0 && (
            <div class="scrolls">
              <ClassTable classes={classes} chosen={chosen} />
            </div>
          )}
        </aside>
        {summary && <Papers summary={summary} onSet={(label) => setTyped((last) => [...last, label])} />}
      </div>
      {typed.length > 0 && (
        <p class="card row sort-again">
          {t.changed}
          <Button kind="primary" label={t.sortAgain} onClick={sortAgain} />
        </p>
      )}
      <datalist id={LABEL_LIST}>
        <Options values={[...labels]} />
      </datalist>
    </div>
  );
}
