import type { Frame } from 'playwright';
import { StopSourceError } from '../../../src/errors.ts';
import { type Message, say } from '../../../src/words/message.ts';
import type { BrowserVisit } from '../../contract.ts';
import { type Act, type Acting, pollFor } from '../../kit/drive/ask.ts';
import { DRAW_MS, LAYOUT_MS } from '../../kit/drive/looks.ts';
import { Traffic } from '../../kit/drive/traffic.ts';
import type { Step } from '../step-schema.ts';
import type { Addresses } from '../urls.ts';
import { frameShowing, press, visibleIn } from './in-page.ts';
import { addressOf } from './markup.ts';

/** How long a page must have been quiet before the next step. */
const REST_MS = 300;

/** Does a recipe's steps in a tab. */
export class Steps {
  readonly #visit: BrowserVisit;
  readonly #addresses: Addresses;

  constructor(visit: BrowserVisit, addresses: Addresses) {
    this.#visit = visit;
    this.#addresses = addresses;
  }

  /** `key` names them in messages. */
  async run(key: string, steps: Step[], { traffic, turn }: Acting): Promise<void> {
    for (const [at, step] of steps.entries()) {
      const name = say('stepOf', { number: at + 1, key });
      const patienceMs = step.optional ? DRAW_MS : step.action === 'wait' ? Infinity : LAYOUT_MS;
      const frame = await this.#find(step.css, traffic, patienceMs);
      if (!frame && step.optional) continue;
      if (!frame) throw new StopSourceError(say('stepUnmatched', { step: name, css: step.css }));
      if (step.action === 'wait') continue;
      // A control may be drawn before the script that serves it has come.
      await this.#rest(traffic);
      await turn();
      const earlier = traffic.replies.slice();
      await this.#perform(step, frame, name);
      traffic.startQuiet();
      await this.#rest(traffic);
      // The rows that came before a filter was set are no answer.
      const later = traffic.replies.filter((reply) => !earlier.includes(reply));
      if (later.length > 0) traffic.replies = later;
    }
  }

  /** Signs in, if the page that `openForm` opens shows what the first step needs. `openStart` must then not show it. */
  async signIn(steps: Step[], openForm: Act, openStart: Act): Promise<void> {
    const { page, turn, offRecord } = this.#visit;
    const { css } = steps.find(({ optional }) => !optional) ?? (steps[0] as Step);
    const requestKind = (url: URL) => (this.#addresses.isOfSite(url) ? 'side' : undefined);
    const traffic = new Traffic(page, { requestKind, awaitsScripts: true, awaitsFrame: (url) => !!requestKind(url) });
    const showsForm = async (open: Act): Promise<boolean> => {
      await turn();
      await open({ traffic, turn }).catch((error: unknown) => {
        if (!traffic.refusal) throw error;
      });
      return (await this.#find(css, traffic, DRAW_MS)) !== undefined;
    };
    try {
      if (!(await showsForm(openForm))) return;
      await offRecord(() => this.run('search.sign_in', steps, { traffic, turn })).catch(async (error: unknown) => {
        // A picture of the failure must not show what was typed.
        await page.goto('about:blank').catch(() => {});
        throw error;
      });
      // Another try could lock the account.
      if (await showsForm(openStart)) throw new StopSourceError(say('signInFailed', { css }));
    } finally {
      traffic.stop();
    }
  }

  /** The frame that shows an element, unless the page has been quiet for `patienceMs` without it. */
  async #find(css: string, traffic: Traffic, patienceMs: number): Promise<Frame | undefined> {
    const { page, timeoutMs } = this.#visit;
    const found = await pollFor(page, timeoutMs, async () => {
      const isOver = traffic.quietMs > patienceMs && !traffic.isAwaiting('side');
      // There is nothing to ask while a frame is between two documents.
      const frame = await frameShowing(page, this.#addresses, css).catch(() => undefined);
      return frame ?? (isOver ? null : undefined);
    });
    return found ?? undefined;
  }

  async #rest(traffic: Traffic): Promise<void> {
    const isAtRest = async () => (traffic.quietMs >= REST_MS && !traffic.isAwaiting('side')) || undefined;
    await pollFor(this.#visit.page, LAYOUT_MS, isAtRest);
  }

  async #perform({ action, css, value = '', secret }: Step, frame: Frame, step: Message): Promise<void> {
    const control = visibleIn(frame, css);
    if (action === 'click') return press(control, step);
    // A handle stays with its document, so a secret cannot be typed in one that has since taken its place.
    const element = await control.elementHandle();
    const url = new URL(this.#addresses.canonical(new URL(addressOf(frame))));
    const text = secret ? this.#visit.secrets.valueAt(secret, url) : value;
    const done = action === 'fill' ? element?.fill(text) : element?.selectOption(text, { timeout: LAYOUT_MS });
    // Playwright's own error would quote the text.
    await done?.catch(() => {
      throw new StopSourceError(
        action === 'fill' ? say('stepNotFilled', { step, css }) : say('stepNotChosen', { step, css, value }),
      );
    });
  }
}
