import './review-page.css';
import { diffArrays } from 'diff';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { DoubtfulPair } from '../../../../db/papers/review.ts';
import { sourceNamesOf } from '../../../formats/export/paper-parts.ts';
import type { Paper } from '../../../paper/record.ts';
import type { Range } from '../../../search/search-types.ts';
import { counted, figure } from '../../../words/template.ts';
import { fields, types } from '../paper/words.ts';
import { link, navigate } from '../shell/address.ts';
import { refresh, send, useAction, useApi } from '../shell/api.ts';
import { translated, worded } from '../shell/preferences.ts';
import { Button, EmptyCard, LinkButton, PageHeading, Problem } from '../ui/controls.tsx';
import { Highlighted, sourceName } from '../ui/inline-text.tsx';
import { currentPage } from '../ui/pager.tsx';

const MAX_EDITS = 400;

/** A Chinese character, or a whole word or number of any other script. */
const tokensOf = (text: string): string[] => text.match(/[\p{Script=Latin}\p{N}]+|./gsu) ?? [];

/** Where each of two texts departs from the other. A missing text contradicts nothing. */
function differences(a: string, b: string): [Range[], Range[]] {
  if (!a || !b) return [[], []];
  const changes = diffArrays(tokensOf(a), tokensOf(b), { maxEditLength: MAX_EDITS });
  if (!changes) return [[[0, a.length]], [[0, b.length]]];
  const rangesOf = (own: 'removed' | 'added'): Range[] => {
    const ranges: Range[] = [];
    let at = 0;
    for (const change of changes.filter((change) => change[own] || !(change.added || change.removed))) {
      const end = at + change.value.join('').length;
      if (change[own]) ranges.push([at, end]);
      at = end;
    }
    return ranges;
  };
  return [rangesOf('removed'), rangesOf('added')];
}

export const t = translated({
  zh: {
    tab: '查重',
    title: '疑似重复',
    intro: '确定是同一篇的已经自动合并，拿不准的留给你。你的判断会一直保留，重新采集也不会改变。',
    place: (at: number, total: number) => `第 ${figure(at)} 对，共 ${figure(total)} 对`,
    why: '存疑原因：',
    field: '字段',
    paper: (id: number) => `文献 ${id}`,
    same: '是同一篇，合并',
    different: '不是同一篇',
    merged: '已合并',
    keptApart: '已分开',
    splitInstead: '点错了，拆开',
    mergeInstead: '点错了，合并',
    previous: '上一对',
    skip: '先跳过',
    none: '没有待核对的文献',
    oldMerges: (count: number) =>
      `旧版 Siku 合并的 ${figure(count)} 篇文献，按现在的规则不应合并。运行 siku review --rematch 即可拆开，你的判断都会保留。`,
  },
  en: {
    tab: 'Duplicates',
    title: 'Doubtful duplicates',
    intro: 'Sure matches are merged already; these are left to you. What you decide outlives any later crawl.',
    place: (at, total) => `${figure(at)} of ${counted(total, 'pair')}`,
    why: 'In doubt because: ',
    field: 'Field',
    paper: (id) => `Paper ${id}`,
    same: 'Same paper: merge',
    different: 'Different papers',
    merged: 'Merged',
    keptApart: 'Kept apart',
    splitInstead: 'Split them instead',
    mergeInstead: 'Merge them instead',
    previous: 'Previous',
    skip: 'Skip',
    none: 'Nothing to review',
    oldMerges: (count) =>
      `An earlier Siku merged ${counted(count, 'paper')} that today's rules would part. Run "siku review --rematch"; your own decisions stay.`,
  },
});

const MAX_LINKS = 20;
const COMPARED = [
  'title',
  'titleEn',
  'authors',
  'type',
  'venue',
  'year',
  'volume',
  'issue',
  'pages',
  'doi',
  'affiliations',
  'keywords',
  'abstract',
  'sources',
] as const;

function textOf(paper: Paper, field: (typeof COMPARED)[number]): string {
  if (field === 'type') return types[paper.type];
  return (field === 'sources' ? sourceNamesOf(paper).map(sourceName) : [paper[field] ?? []].flat()).join('; ');
}

function Comparison({ a, b }: DoubtfulPair): JSX.Element {
  return (
    <table class="table comparison">
      <thead>
        <tr>
          <th scope="col">{t.field}</th>
          {[a, b].map(({ id }) => (
            <th key={id} scope="col">
              <a href={`/papers/${id}`}>{t.paper(id)}</a>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {COMPARED.map((field) => {
          const texts = [textOf(a, field), textOf(b, field)] as const;
          const ranges = field === 'sources' ? [] : differences(...texts);
          return (
            texts.some(Boolean) && (
              <tr key={field} data-field={field}>
                <th scope="row">{fields[field]}</th>
                {texts.map((text, side) => (
                  <td key={side}>{text ? <Highlighted text={text} ranges={ranges[side]} /> : '—'}</td>
                ))}
              </tr>
            )
          );
        })}
      </tbody>
    </table>
  );
}

interface Decision {
  pair: DoubtfulPair;
  same: boolean;
  /** Those of the pair's second paper. */
  records: number[];
}

async function store(pair: DoubtfulPair, same: boolean): Promise<Decision> {
  return { pair, same, ...(await send<{ records: number[] }>('/review', { a: pair.a.id, b: pair.b.id, same })) };
}

async function overturn({ pair, same, records }: Decision): Promise<Decision> {
  if (!same) return store(pair, true);
  await send(`/papers/${pair.a.id}/split`, { records });
  return { pair, same: false, records };
}

export function ReviewPage(): JSX.Element {
  const at = currentPage();
  const { data, error } = useApi<{ total: number; pairs: DoubtfulPair[]; oldMerges: number[] }>(
    `/review?limit=1&offset=${at - 1}`,
  );
  const decision = useAction();
  // Until the next pair is on screen, a second click would overturn the decision just made.
  const [decided, setDecided] = useState<Decision>();
  const pair = data?.pairs[0];
  useEffect(() => {
    if (data && !pair && at > 1) navigate('/review', { replace: true });
  }, [data]);

  const waiting = decision.busy || pair === decided?.pair;
  const settle = (work: () => Promise<Decision>): Promise<void> =>
    decision.act(async () => {
      setDecided(await work());
      refresh();
    });
  const decide = (same: boolean) => (): void => {
    if (pair && !waiting) settle(() => store(pair, same));
  };
  return (
    <div class="stack">
      <PageHeading title={t.title} intro={t.intro} />
      <Problem error={error ?? decision.error} />
      {data && data.oldMerges.length > 0 && (
        <div class="notice stack tight">
          <p>{t.oldMerges(data.oldMerges.length)}</p>
          <p class="row">
            {data.oldMerges.slice(0, MAX_LINKS).map((id) => (
              <a key={id} href={`/papers/${id}`}>
                {t.paper(id)}
              </a>
            ))}
          </p>
        </div>
      )}
      <p class="row last-action last-decision" role="status">
        {decided && (
          <>
            <span class="tag good">{decided.same ? t.merged : t.keptApart}</span>
            <a class="clipped" href={`/papers/${decided.pair.a.id}`}>
              {decided.pair.a.title}
            </a>
            <Button
              kind="small"
              label={decided.same ? t.splitInstead : t.mergeInstead}
              onClick={() => settle(() => overturn(decided))}
            />
          </>
        )}
      </p>
      {data?.total === 0 && <EmptyCard title={t.none} role="status" />}
      {data && pair && (
        <div class="card review">
          <div class="row">
            <Button kind="primary" label={t.same} busy={waiting} onClick={decide(true)} />
            <Button label={t.different} busy={waiting} onClick={decide(false)} />
            <span class="muted" role="status">
              {t.place(at, data.total)}
            </span>
            {at > 1 && <LinkButton kind="quiet" label={t.previous} href={link('/review', { page: at - 1 })} />}
            {at < data.total && <LinkButton kind="quiet" label={t.skip} href={link('/review', { page: at + 1 })} />}
          </div>
          <p class="muted small">
            {t.why}
            <span lang={pair.said ? undefined : 'en'}>{worded(pair.said ?? pair.reason)}</span>
          </p>
          <Comparison {...pair} />
        </div>
      )}
    </div>
  );
}
