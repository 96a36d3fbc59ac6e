import type { JSX, RenderableProps } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { EXPORT_FORMATS } from '../../../formats/export/formats.ts';
import { useListener } from '../shell/page.ts';
import { Icon, type IconName } from './icon.tsx';

/** A button that drops a panel, which Escape or a click elsewhere closes. */
export function Menu({ label, icon, children }: RenderableProps<{ label: string; icon?: IconName }>): JSX.Element {
  const menu = useRef<HTMLDetailsElement>(null);
  const [open, setOpen] = useState(false);
  function closeOn(event: Event): void {
    const details = menu.current;
    const escaped = (event as KeyboardEvent).key === 'Escape';
    if (!details?.open || (!escaped && details.contains(event.target as Node))) return;
    details.open = false;
    if (escaped) details.querySelector('summary')?.focus();
  }
  useListener('click', closeOn);
  useListener('keyup', closeOn);
  return (
    <details class="menu" ref={menu} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary class="button quiet">
        {icon && <Icon name={icon} />}
        {label}
      </summary>
      {open && <div>{children}</div>}
    </details>
  );
}

/** For a `Menu`: a download in each format. */
export function FormatLinks({ hrefOf }: { hrefOf(format: string): string }): JSX.Element[] {
  return EXPORT_FORMATS.map(({ name, label, extension }) => (
    <a key={name} class="button quiet" href={hrefOf(name)} download>
      {label} <span class="muted small">.{extension}</span>
    </a>
  ));
}
