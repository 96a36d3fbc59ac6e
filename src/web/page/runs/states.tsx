import type { JSX } from 'preact';
import type { ListingState } from '../../../../db/schema/runs.ts';
import type { RunReport } from '../../../run/events.ts';
import { translated } from '../shell/translated.ts';

const t = translated({
  zh: {
    run: { running: '进行中', imported: '已导入', complete: '完整', done: '已完成，未取全', partial: '不完整' },
    source: {
      pending: '未完成',
      complete: '已取全',
      limit: '已到所设上限',
      skipped: '未检索',
      capped: '超出网站可翻的范围',
      challenge: '需要验证',
      login: '需要登录',
      throttled: '网站限流',
      budget: '今日额度已用完',
      'unknown-layout': '页面无法识别',
      failed: '失败',
      interrupted: '已中断',
    } satisfies Record<ListingState, string>,
  },
  en: {
    run: {
      running: 'Running',
      imported: 'Imported',
      complete: 'Complete',
      done: 'Done, not exhaustive',
      partial: 'Partial',
    },
    source: {
      pending: 'Unfinished',
      complete: 'Complete',
      limit: 'Reached your limit',
      skipped: 'Not searched',
      capped: 'Capped by the site',
      challenge: 'Needs a check',
      login: 'Needs a login',
      throttled: 'Throttled',
      budget: "Today's budget is spent",
      'unknown-layout': 'Page not recognised',
      failed: 'Failed',
      interrupted: 'Stopped',
    },
  },
});

const TONES: Record<string, string> = {
  complete: 'good',
  running: '',
  imported: '',
  done: '',
  limit: '',
  pending: '',
  skipped: '',
};

export function RunState({ report }: { report: Pick<RunReport, 'kind' | 'state' | 'complete'> }): JSX.Element {
  // Files that were read whole may still hold less than their search found, so an import is never called complete.
  const done = report.kind === 'import' ? 'imported' : report.complete ? 'complete' : 'done';
  const state = report.state === 'done' ? done : report.state;
  return <span class={`tag ${TONES[state] ?? 'warn'}`}>{t.run[state]}</span>;
}

export function SourceState({ state }: { state: ListingState }): JSX.Element {
  return <span class={`tag ${TONES[state] ?? 'warn'}`}>{t.source[state]}</span>;
}

/** A source that was skipped for want of a login can be searched after all. */
export function canResume({ kind, state, sources }: RunReport): boolean {
  const skipped = Object.values(sources).some((source) => source.state === 'skipped');
  return kind === 'crawl' && (state === 'partial' || (state === 'done' && skipped));
}
