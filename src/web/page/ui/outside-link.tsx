import type { ComponentChildren, JSX } from 'preact';

interface OutsideLinkProps {
  href: string | null | undefined;
  class?: string;
  children: ComponentChildren;
}

/** A link to an address that a stranger gave. Anything but http(s) stays plain text. */
export function OutsideLink({ href, class: style, children }: OutsideLinkProps): JSX.Element {
  if (!href || !/^https?:\/\//i.test(href)) return <span class={style}>{children}</span>;
  return (
    <a class={style} href={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}
