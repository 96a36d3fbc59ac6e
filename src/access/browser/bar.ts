import type { CDPSession, Page } from 'playwright';
import { withinTime } from './within-time.ts';

const WORLD = 'siku-bar';
const BINDING = 'sikuSend';

/** All of it is shown as text. A `quote` can be selected with one click. */
export interface BarView {
  lines: { text: string; tone?: 'strong' | 'muted' | 'warn' | 'quote' }[];
  /** A press sends the button's `name`. */
  buttons: { name: string; label: string; isOff?: boolean }[];
  /** The name of the control that moves the bar to the other side. */
  moveLabel: string;
}

/**
 * More to do in the page, such as to outline elements. It is sent there as text, so it can use nothing from outside
 * itself, and must check `isTrusted` on the events that it heeds. What it gives is called with each view.
 */
export type BarScript<View> = (root: ShadowRoot, send: (message: unknown) => void) => (view: View) => void;

/** An important rule inside a shadow root beats any of the page's, so the page cannot fade or move the bar. */
const STYLE = `
:host { all: initial !important; }
#bar { inset: auto 12px 12px auto; box-sizing: border-box; width: min(430px, 100vw - 24px); margin: 0; padding: 10px 12px;
  border: 1px solid #b5483a; border-left-width: 4px; border-radius: 6px; background: #fffdf8; color: #26221c;
  box-shadow: 0 4px 16px #0004; font: 13px/1.5 system-ui, sans-serif; direction: ltr; }
#bar.moved { inset: auto auto 12px 12px; }
p { margin: 0 0 4px; overflow-wrap: anywhere; max-height: 7.5em; overflow-y: auto; }
.strong { font-weight: 600; }
.muted { color: #6b6357; white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }
.warn { color: #9a3b12; }
.quote { padding: 2px 6px; background: #f1ebdd; font-family: monospace; user-select: all; }
#buttons { display: flex; flex-wrap: wrap; gap: 6px; margin-top: 8px; padding-right: 28px; }
button { padding: 4px 10px; border: 1px solid #b5483a; border-radius: 4px; background: none; color: #b5483a;
  font: inherit; cursor: pointer; }
button:disabled { border-color: #cfc7b8; color: #999083; cursor: default; }
#move { position: absolute; right: 4px; bottom: 10px; border-color: transparent; color: #6b6357; }`;

/** Runs in the page, in a world that shares its elements but none of its scripts' objects. */
function drawBar(style: string, post: (json: string) => void, script?: BarScript<BarView>): (view: BarView) => void {
  const send = (message: unknown): void => post(JSON.stringify(message));
  const make = <Tag extends keyof HTMLElementTagNameMap>(tag: Tag, own: Partial<HTMLElementTagNameMap[Tag]>) =>
    Object.assign(document.createElement(tag), own);
  const host = document.createElement('div');
  const root = host.attachShadow({ mode: 'closed' });
  // A page's content policy may forbid a style element, but not this.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(style);
  root.adoptedStyleSheets = [sheet];
  const bar = make('div', { id: 'bar', popover: 'manual', role: 'region', ariaLabel: 'Siku' });
  const [lines, buttons] = [make('div', { role: 'status' }), make('div', { id: 'buttons' })];
  const move = make('button', { id: 'move', textContent: '⇄', onclick: () => bar.classList.toggle('moved') });
  bar.append(lines, buttons, move);
  root.append(bar);
  buttons.addEventListener('click', ({ isTrusted, detail, target }) => {
    // The second half of a double click may land on a button that has changed meanwhile.
    if (isTrusted && detail < 2 && target instanceof HTMLButtonElement) send(target.name);
  });
  const showMore = script?.(root, send);
  let shownLines = '';
  return (view) => {
    if (host.parentNode !== document.documentElement) document.documentElement?.append(host);
    if (host.isConnected && !bar.matches(':popover-open')) bar.showPopover();
    // Drawing the same again would undo the user's selection, or lose a click that is half done.
    if (shownLines !== JSON.stringify(view.lines))
      lines.replaceChildren(
        ...view.lines.map(({ text, tone = '' }) => make('p', { textContent: text, className: tone })),
      );
    shownLines = JSON.stringify(view.lines);
    while (buttons.children.length > view.buttons.length) buttons.lastChild?.remove();
    for (const [at, { name, label, isOff = false }] of view.buttons.entries()) {
      const button = buttons.children[at] ?? buttons.appendChild(make('button', {}));
      Object.assign(button, { name, disabled: isOff }, button.textContent !== label && { textContent: label });
    }
    move.title = move.ariaLabel = view.moveLabel;
    showMore?.(view);
  };
}

/**
 * A small bar over a tab's page, which only the user can press. It lives in an isolated world and a closed shadow root,
 * heeds only real clicks, and speaks through a binding that the page's own world lacks.
 */
export class Bar<View extends BarView = BarView> {
  readonly #session: CDPSession;
  readonly #script: string;
  #view: View | undefined;

  private constructor(session: CDPSession, script: BarScript<View> | undefined) {
    this.#session = session;
    this.#script = `(${drawBar})(${JSON.stringify(STYLE)}, ${BINDING}, ${script})`;
  }

  /** `onMessage` is given the name of a pressed button, or whatever `script` sends. */
  static async attach<View extends BarView>(
    tab: Page,
    onMessage: (message: unknown) => void,
    script?: BarScript<View>,
  ): Promise<Bar<View>> {
    const session = await tab.context().newCDPSession(tab);
    const bar = new Bar(session, script);
    session.on('Runtime.bindingCalled', ({ name, payload }) => name === BINDING && onMessage(JSON.parse(payload)));
    await session.send('Runtime.enable');
    await session.send('Runtime.addBinding', { name: BINDING, executionContextName: WORLD });
    tab.on('domcontentloaded', () => bar.#view && bar.show(bar.#view));
    return bar;
  }

  /** Also puts back a bar that the page has removed. A tab that is closed, busy or between pages is passed over. */
  async show(view: View): Promise<void> {
    this.#view = view;
    await withinTime(this.#draw(view));
  }

  async #draw(view: View): Promise<void> {
    const { frameTree } = await this.#session.send('Page.getFrameTree');
    // A document has one world of each name, however often it is asked for.
    const world = await this.#session.send('Page.createIsolatedWorld', {
      frameId: frameTree.frame.id,
      worldName: WORLD,
    });
    // An element's id shows as a property of the window in every world, but cannot be a symbol.
    const expression = `(globalThis[Symbol.for('${WORLD}')] ??= ${this.#script})(${JSON.stringify(view)})`;
    await this.#session.send('Runtime.evaluate', { expression, contextId: world.executionContextId });
  }
}
