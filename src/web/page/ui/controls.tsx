import { type ComponentChild, type ComponentChildren, type ComponentProps, Fragment, type JSX } from 'preact';
import { useTitle } from '../shell/page.ts';
import { Icon, type IconName } from './icon.tsx';

interface ButtonLook {
  label?: ComponentChild;
  icon?: IconName;
  /** Its classes: `primary` or `quiet`, and `small`. */
  kind?: string;
}

type ButtonProps = ButtonLook & ComponentProps<'button'> & { busy?: boolean };

/** A `busy` one keeps the focus, which a disabled one would lose. */
export function Button({ label, icon, kind = '', busy, ...rest }: ButtonProps): JSX.Element {
  return (
    <button type="button" class={`button ${kind}`} aria-disabled={busy} {...rest}>
      {icon && <Icon name={icon} />}
      {label}
    </button>
  );
}

export function LinkButton({ label, icon, kind = '', ...rest }: ButtonLook & ComponentProps<'a'>): JSX.Element {
  return (
    <a class={`button ${kind}`} {...rest}>
      {icon && <Icon name={icon} />}
      {label}
    </a>
  );
}

export function Field({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: its child is the control.
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

export function Options<Value extends string | number>(props: {
  values: readonly Value[];
  nameOf?(value: Value): string | undefined;
}): JSX.Element[] {
  return props.values.map((value) => (
    <option key={value} value={value}>
      {props.nameOf?.(value) ?? value}
    </option>
  ));
}

/** Names with their values. One that has none is left out. */
export function FactList({ rows }: { rows: [name: string | undefined, values: ComponentChild[]][] }): JSX.Element {
  const filled = rows.filter(([, values]) => values.length > 0);
  return (
    <dl class="record">
      {filled.map(([name, values]) => (
        <Fragment key={name}>
          <dt>{name}</dt>
          {values.map((value, at) => (
            <dd key={at}>{value}</dd>
          ))}
        </Fragment>
      ))}
    </dl>
  );
}

/** Stands where a list would, if it had anything. */
export function EmptyCard({ title, hint, role }: { title: string; hint?: string; role?: 'status' }): JSX.Element {
  return (
    <div class="card blank" role={role}>
      <h2>{title}</h2>
      {hint && <p>{hint}</p>}
    </div>
  );
}

/** A page's title, which also names the browser's tab, and a line on what the page is for. */
export function PageHeading({ title, intro }: { title: string; intro: string }): JSX.Element {
  useTitle(title);
  return (
    <header class="stack tight">
      <h1>{title}</h1>
      <p class="muted">{intro}</p>
    </header>
  );
}

/** The columns from `numbersFrom` on hold numbers. */
export function TableHead({ names, numbersFrom }: { names: string[]; numbersFrom: number }): JSX.Element {
  return (
    <thead>
      <tr>
        {names.map((name, at) => (
          <th key={name} scope="col" class={at >= numbersFrom ? 'number' : undefined}>
            {name}
          </th>
        ))}
      </tr>
    </thead>
  );
}
