import { Fragment, type JSX } from 'preact';
import { address, link } from '../shell/address.ts';
import { translated } from '../shell/preferences.ts';
import { LinkButton } from './controls.tsx';

const t = translated({
  zh: { pages: '分页', previous: '上一页', next: '下一页' },
  en: { pages: 'Pages', previous: 'Previous', next: 'Next' },
});

/** The address's `page`, from 1. */
export function currentPage(): number {
  return Math.max(1, Number.parseInt(address.get().searchParams.get('page') ?? '', 10) || 1);
}

/** What to ask the API for, to fill the current page. */
export const paging = (pageSize: number) => ({ limit: pageSize, offset: (currentPage() - 1) * pageSize });

export function Pager({ total, pageSize }: { total: number; pageSize: number }): JSX.Element | null {
  const { pathname, searchParams } = address.use();
  const page = currentPage();
  const last = Math.max(1, Math.ceil(total / pageSize));
  if (last === 1 && page === 1) return null;
  const numbers = [...new Set([1, page - 2, page - 1, page, page + 1, page + 2, last])].filter(
    (number) => number >= 1 && number <= last,
  );
  const to = (number: number): string => link(pathname, { page: number > 1 ? number : null }, searchParams);
  return (
    <nav class="row pager" aria-label={t.pages}>
      {page > 1 && <LinkButton kind="quiet" label={t.previous} rel="prev" href={to(Math.min(last, page - 1))} />}
      {numbers.map((number, at) => (
        <Fragment key={number}>
          {number - (numbers[at - 1] ?? 0) > 1 && <span class="muted">…</span>}
          <LinkButton
            kind="quiet"
            label={number}
            href={to(number)}
            aria-current={number === page ? 'page' : undefined}
          />
        </Fragment>
      ))}
      {page < last && <LinkButton kind="quiet" label={t.next} rel="next" href={to(page + 1)} />}
    </nav>
  );
}
