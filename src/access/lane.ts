import type { BrowserSource, Source } from '../../scrapers/contract.ts';
import { ShutOutError } from '../../scrapers/kit/check-status.ts';
import {
  BudgetError,
  messageOf,
  PushBackError,
  RetryError,
  SikuError,
  SkipItemError,
  StopSourceError,
} from '../errors.ts';
import { askUser, offerWindow, wallHalt } from './ask-user.ts';
import { CookieJar } from './browser/cookie-jar.ts';
import { saveFailure } from './browser/evidence.ts';
import { RobotsCheck } from './browser/robots-tab.ts';
import { Session } from './browser/session.ts';
import type { AccessContext } from './context.ts';
import { pauseNotice } from './context.ts';
import { Driver, HollowPageError, LayoutError, WallError } from './driver.ts';
import { AddressGuard, type GuardProxy, startGuardProxy } from './guard.ts';
import { ApiClient } from './http.ts';
import { Pace } from './pace.ts';
import { paceLedger } from './pace-ledger.ts';
import { Halt } from './recover.ts';
import type { SourceSettings } from './settings.ts';

/** Keeps the pages of a recipe's site away from private addresses, other than those of its own hosts. */
async function guardLane(context: AccessContext, settings: SourceSettings): Promise<GuardProxy | undefined> {
  const { source, loopback, proxy, address } = settings;
  // The user's own proxy or Chrome makes its own connections, and a replay makes none.
  const isOurs = !proxy && context.browsers.options.connect === undefined && !context.recording?.replay;
  if (source.kind !== 'browser' || !source.isGuarded || loopback || !isOurs) return undefined;
  const onRefusal = (hostname: string): void => {
    const message = `A page led to ${hostname}, a private address, which was not asked; to allow it, add it to hosts.`;
    context.emit({ type: 'notice', source: source.name, message });
  };
  const guard = new AddressGuard({ onRefusal });
  await Promise.all(source.hosts.map((host) => guard.trust(new URL(address(`http://${host}/`)).hostname)));
  return startGuardProxy(guard);
}

const MAX_WALLS_IN_A_ROW = 3;
const SHUT_OUTS_FOR_A_WINDOW = 2;
const MAX_SNAPSHOTS = 100;

/** The way to one source: its context or HTTP client, its pace, and what to do when a request goes wrong. */
export class Lane {
  readonly source: Source;
  readonly settings: SourceSettings;
  readonly pace: Pace;
  readonly #context: AccessContext;
  readonly #jar: CookieJar | undefined;
  readonly #session: Session;
  readonly #api: ApiClient;
  readonly #guard: Promise<GuardProxy | undefined>;
  readonly #robots: RobotsCheck;
  /** The user named this source, so a login wall is worth a window. */
  readonly #named: boolean;
  #walls = 0;
  #snapshots = 0;

  constructor(context: AccessContext, settings: SourceSettings, named: boolean) {
    const { source, proxy, timeoutMs } = settings;
    this.source = source;
    this.settings = settings;
    this.pace = new Pace(paceLedger(context, settings.paceKey), settings.pace, {
      ledger: paceLedger(context, `${settings.paceKey} headless`),
      isHeadless: () => source.kind === 'browser' && !this.#session.headed,
    });
    this.#context = context;
    this.#named = named;
    const leftOut = source.kind === 'browser' ? source.choiceCookies : [];
    this.#jar = context.leaveNoTrace ? undefined : new CookieJar(source.name, { leftOut });
    const { browsers, recording } = context;
    this.#guard = guardLane(context, settings);
    this.#session = new Session(browsers, {
      name: source.name,
      jar: this.#jar,
      headed: context.headed,
      proxy: this.#guard.then((guard) => guard?.url ?? proxy),
      timeoutMs,
    });
    this.#robots = new RobotsCheck(this.#session, timeoutMs, (delayMs) => delayMs > 0 && this.pace.slowTo(delayMs));
    this.#api = new ApiClient(settings, recording);
    recording?.listener.sourceOpened?.(settings);
  }

  /** A new controller, on a tab of its own. `paidTurns` were already waited for. `beforeTurn` may take any time. */
  async open(paidTurns = 0, beforeTurn?: () => Promise<void>): Promise<Driver> {
    const { source, settings } = this;
    const { address, timeoutMs, selectors, apiKey, contact } = settings;
    const { signal } = this.#context;
    let unspent = paidTurns;
    const takeTurn = async (): Promise<void> => {
      await beforeTurn?.();
      if (unspent-- <= 0) await this.pace.turn(signal);
    };
    const shared = { timeoutMs, signal, turn: takeTurn };
    const isRecorded = (url: string): boolean => this.#api.isRecorded(url);
    if (source.kind === 'api') {
      const slowTo = (intervalMs: number): void => this.pace.slowTo(intervalMs);
      const visit = { address, timeoutMs, apiKey, contact, slowTo, isRecorded };
      return new Driver({
        ...shared,
        controller: (turn) =>
          source.controller({ ...visit, turn, fetch: (url, init) => turn().then(() => this.#api.fetch(url, init)) }),
      });
    }
    const page = await this.#session.takeTab().catch((error: unknown) => {
      throw error instanceof SikuError ? error : new RetryError(`the browser failed (${messageOf(error)})`);
    });
    return new Driver({
      ...shared,
      tab: page,
      controller: (turn) => {
        const robotsAllow = (url: string): Promise<boolean> => this.#robots.allows(url, address, turn);
        const isEarlierReplay = this.#context.recording?.replay?.isFormat1;
        return source.controller({
          page,
          address,
          timeoutMs,
          selectors,
          turn,
          robotsAllow,
          isRecorded,
          isEarlierReplay,
        });
      },
    });
  }

  release({ tab }: Driver): void {
    if (tab) this.#session.releaseTab(tab);
  }

  async discard(driver: Driver | undefined): Promise<void> {
    if (driver?.tab) await this.#session.discardTab(driver.tab);
  }

  /** The run got further at this source. */
  succeeded(): void {
    this.#walls = 0;
    this.pace.succeeded();
    // What it did without explains no later failure.
    this.#context.recording?.replay?.takeLack(this.source.name);
  }

  /**
   * Reacts to what a request threw, and gets rid of its tab. A refusal slows the source down and a wall goes to the
   * user, after which the work is simply done again. A fault is given back, for the caller to count against its item.
   */
  async recover(error: unknown, driver: Driver | undefined): Promise<Halt | undefined> {
    const { signal, recording } = this.#context;
    signal.throwIfAborted();
    const lack = error instanceof WallError ? undefined : recording?.replay?.takeLack(this.source.name);
    if (lack) throw new Halt('failed', `the recording lacks ${lack}${await this.#snapshot(driver)}`);
    if (error instanceof WallError && driver && this.source.kind === 'browser') {
      await this.#passWall(this.source, error, driver);
      return undefined;
    }
    const isFault = error instanceof RetryError || error instanceof SkipItemError;
    const snapshot = isFault || error instanceof StopSourceError ? await this.#snapshot(driver) : '';
    try {
      if (isFault)
        return new Halt(error instanceof LayoutError ? 'unknown-layout' : 'failed', error.message + snapshot);
      if (error instanceof BudgetError) throw new Halt('budget', error.message);
      if (error instanceof StopSourceError) throw new Halt('failed', error.message + snapshot);
      if (!(error instanceof PushBackError)) throw error;
      await this.#slowDown(error, driver);
      return undefined;
    } finally {
      await this.discard(driver);
    }
  }

  async #slowDown(error: PushBackError, driver: Driver | undefined): Promise<void> {
    const { emit, recording } = this.#context;
    const { name } = this.source;
    const isBare = error instanceof ShutOutError;
    const waitMs = await this.pace.pushedBack(error.message, error.retryAfterMs, isBare).catch((halt: unknown) => {
      const isHollow = halt instanceof Halt && error instanceof HollowPageError;
      const hint = `it may want a challenge passed: "siku login ${name}"`;
      return this.#giveUp(isHollow ? new Halt(halt.state, `${halt.message}; ${hint}`) : halt, driver);
    });
    if (recording?.replay) return;
    emit(pauseNotice(name, waitMs, error.message));
    const wantsWindow = isBare && !this.#session.headed && this.pace.shutOuts === SHUT_OUTS_FOR_A_WINDOW;
    if (wantsWindow && this.source.kind === 'browser') await offerWindow(this.#context, this.source, this.#session);
  }

  /** Throws, after saving the page that stopped the source. */
  async #giveUp(error: unknown, driver: Driver | undefined): Promise<never> {
    const snapshot = error instanceof Halt ? await this.#snapshot(driver) : '';
    if (snapshot) this.#context.emit({ type: 'notice', source: this.source.name, message: `Stopped${snapshot}.` });
    throw error;
  }

  async #passWall(source: BrowserSource, error: WallError, driver: Driver): Promise<void> {
    const { tab } = driver;
    const { recording } = this.#context;
    if (recording?.replay?.passesWall(source.name)) return this.discard(driver);
    if (error.wall === 'login' && source.needsAccount && !this.#named && !this.#jar?.signedIn) {
      throw new Halt(
        'skipped',
        `it needs an institution's network or a login; sign in with "siku login ${source.name}"`,
      );
    }
    if (recording?.replay) return this.#giveUp(new Halt(error.wall, `${error.message} in the recording`), driver);
    if (!tab || ++this.#walls > MAX_WALLS_IN_A_ROW)
      return this.#giveUp(wallHalt(source, error, 'it keeps coming back'), driver);
    await askUser(this.#context, {
      source,
      selectors: this.settings.selectors,
      session: this.#session,
      tab,
      error,
    }).catch((halt: unknown) => this.#giveUp(halt, driver));
    recording?.listener.wallPassed?.(source.name);
    if (error.wall === 'login') await this.#jar?.noteSignIn();
  }

  async #snapshot(driver: Driver | undefined): Promise<string> {
    if (!driver?.tab || this.source.kind !== 'browser' || ++this.#snapshots > MAX_SNAPSHOTS) return '';
    const path = await saveFailure(driver.tab, {
      name: this.source.name,
      config: this.#context.config,
      settings: this.settings,
    });
    await this.#session.pause(driver.tab);
    return path ? `; the page is saved as ${path}` : '';
  }

  async close(): Promise<void> {
    await Promise.all([this.#session.close(), this.#api.close()]).finally(async () => (await this.#guard)?.close());
  }
}
