import type { FunctionComponent, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { chunks } from '../../../../db/chunks.ts';
import { Button } from '../ui/controls.tsx';
import type { Mark } from './figures/figure.ts';
import { t } from './words.ts';

const PAGE_SIZE = 30;

/** Shows the papers with these ids, as the items of a list. */
export type PaperItems = FunctionComponent<{ ids: number[] }>;

interface Props {
  mark: Mark;
  Items: PaperItems;
  onClose(): void;
}

export function PapersDialog({ mark: { label, papers }, Items, onClose }: Props): JSX.Element {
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
