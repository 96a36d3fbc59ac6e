import type { Page } from 'playwright';
import type {
  ApiVisit,
  BrowserSource,
  BrowserVisit,
  Controller,
  SiteSecrets,
  Source,
} from '../../scrapers/contract.ts';
import { ShutOutError } from '../../scrapers/kit/check-status.ts';
import { messageOf, PushBackError, RetryError, SikuError, StopSourceError } from '../errors.ts';
import { say } from '../words/message.ts';
import { askUser, offerWindow, wallHalt } from './ask-user.ts';
import { CookieJar } from './browser/cookie-jar.ts';
import { readRobotsInTab } from './browser/robots-tab.ts';
import { Session } from './browser/session.ts';
import { type AccessContext, notice } from './context.ts';
import { Driver, HollowPageError, WallError } from './driver.ts';
import { AddressGuard, type GuardProxy, startGuardProxy } from './guard.ts';
import { HttpClient } from './http.ts';
import { Pace } from './pace.ts';
import { paceLedger } from './pace-ledger.ts';
import { Halt, Recovery } from './recover.ts';
import { RobotsCache } from './robots.ts';
import type { SourceSettings } from './settings.ts';
import { siteSecrets } from './site-secrets.ts';

const MAX_WALLS_IN_A_ROW = 3;
const SHUT_OUTS_FOR_A_WINDOW = 2;
const MAX_SNAPSHOTS = 100;

type ControllerOf = (source: BrowserSource, visit: BrowserVisit) => Controller;
const ownController: ControllerOf = (source, visit) => source.controller(visit);

/** Keeps the pages of a recipe's site away from private addresses, other than those of its own hosts. */
async function guardLane(context: AccessContext, settings: SourceSettings): Promise<GuardProxy | undefined> {
  const { source, loopback, proxy, address } = settings;
  // The user's own proxy or Chrome makes its own connections, and a replay makes none.
  const isOurs = !proxy && context.browsers.options.connect === undefined && !context.recording?.replay;
  if (source.kind !== 'browser' || !source.isGuarded || loopback || !isOurs) return undefined;
  const onRefusal = (host: string): void => context.emit(notice(say('recipeMetPrivateAddress', { host }), source.name));
  const ownHosts = source.hosts.map((host) => new URL(address(`http://${host}/`)).hostname);
  return startGuardProxy(new AddressGuard({ onRefusal }), ownHosts);
}

/** The way to one source: its context or HTTP client, its pace, and what to do when a request goes wrong. */
export class Lane {
  readonly source: Source;
  readonly settings: SourceSettings;
  readonly pace: Pace;
  readonly #context: AccessContext;
  readonly #jar: CookieJar | undefined;
  readonly #session: Session;
  readonly #http: HttpClient;
  readonly #recovery: Recovery;
  readonly #guard: Promise<GuardProxy | undefined>;
  readonly #secrets: SiteSecrets;
  readonly #robots = new RobotsCache();
  /** The user named this source, so a login wall is worth a window. */
  readonly #named: boolean;
  readonly #controllerOf: ControllerOf;
  #walls = 0;

  constructor(context: AccessContext, settings: SourceSettings, named: boolean, controllerOf = ownController) {
    const { source, proxy, timeoutMs } = settings;
    this.source = source;
    this.settings = settings;
    this.pace = new Pace(paceLedger(context, settings.paceKey), settings.pace, {
      ledger: paceLedger(context, `${settings.paceKey} headless`),
      isHeadless: () => source.kind === 'browser' && !this.#session.headed,
    });
    this.#context = context;
    this.#named = named;
    this.#controllerOf = controllerOf;
    const { browsers, headed, signal, recording } = context;
    const { name } = source;
    this.#secrets = siteSecrets(source.hosts, { isTraced: browsers.options.trace });
    const leftOut = source.kind === 'browser' ? source.choiceCookies : [];
    this.#jar = context.leaveNoTrace ? undefined : new CookieJar(name, { leftOut });
    this.#guard = guardLane(context, settings);
    const browserProxy = this.#guard.then((guard) => guard?.url ?? proxy);
    this.#session = new Session(browsers, { name, jar: this.#jar, headed, proxy: browserProxy, timeoutMs });
    this.#http = new HttpClient({ name, signal, recording, proxy, timeoutMs });
    this.#recovery = new Recovery(context, { name, session: this.#session, maxSnapshots: MAX_SNAPSHOTS, settings });
    recording?.listener.sourceOpened?.(settings);
  }

  /** A new controller, on a tab of its own. `paidTurns` were already waited for. `beforeTurn` may take any time. */
  async open(paidTurns = 0, beforeTurn?: () => Promise<void>): Promise<Driver> {
    const { source, settings } = this;
    const { address, timeoutMs, selectors, apiKey, contact } = settings;
    const { signal, recording } = this.#context;
    let unspent = paidTurns;
    const takeTurn = async (): Promise<void> => {
      await beforeTurn?.();
      if (unspent-- <= 0) await this.pace.turn(signal);
    };
    const isRecorded = (url: string): boolean => recording?.replay?.holds(source.name, { url: address(url) }) ?? false;
    const tab = source.kind === 'browser' ? await this.#takeTab() : undefined;
    const controller = (turn: () => Promise<void>): Controller => {
      const visit = { address, timeoutMs, turn, isRecorded };
      if (source.kind === 'browser') {
        const robotsAllow = (url: string): Promise<boolean> => this.#robotsAllow(url, turn);
        const recorded = { hasRecording: Boolean(recording), isEarlierReplay: recording?.replay?.isFormat1 };
        const privacy = { secrets: this.#secrets, offRecord: this.#offRecord, isReplay: Boolean(recording?.replay) };
        return this.#controllerOf(source, {
          ...visit,
          ...recorded,
          ...privacy,
          page: tab as Page,
          selectors,
          robotsAllow,
        });
      }
      const fetch: ApiVisit['fetch'] = async (url, init) => {
        const { body, ...reply } = await this.#http.call({ ...init, url: address(url) }, turn);
        return { ...reply, text: body.toString() };
      };
      return source.controller({ ...visit, apiKey, contact, fetch, slowTo: (ms) => this.pace.slowTo(ms) });
    };
    return new Driver({ tab, controller, timeoutMs, signal, turn: takeTurn });
  }

  readonly #offRecord = async (act: () => Promise<void>): Promise<void> => {
    const { recording } = this.#context;
    if (recording?.replay) return;
    recording?.listener.handedOff?.(this.source.name, true);
    await act().finally(() => recording?.listener.handedOff?.(this.source.name, false));
  };

  #takeTab(): Promise<Page> {
    return this.#session.takeTab().catch((error: unknown) => {
      throw error instanceof SikuError ? error : new RetryError(say('browserFailed', { cause: messageOf(error) }));
    });
  }

  /** Throws while robots.txt is unreachable. */
  async #robotsAllow(canonicalUrl: string, turn: () => Promise<void>): Promise<boolean> {
    const { address, timeoutMs } = this.settings;
    const robots = await this.#robots.of(canonicalUrl, async (origin) => {
      const read = await readRobotsInTab(this.#session, origin, { address, timeoutMs, turn });
      if (read.crawlDelayMs > 0) this.pace.slowTo(read.crawlDelayMs);
      return read;
    });
    return robots.allows(canonicalUrl);
  }

  release({ tab }: Driver): void {
    if (tab) this.#session.releaseTab(tab);
  }

  discard(driver: Driver | undefined): Promise<void> {
    return this.#session.discardTab(driver?.tab);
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

    if (error instanceof WallError && driver && this.source.kind === 'browser') {
      await this.#passWall(this.source, error, driver);
      return undefined;
    }
    const lack = recording?.replay?.takeLack(this.source.name);
    const met = lack ? new StopSourceError(say('recordingLacksRequest', { request: lack })) : error;
    try {
      if (!(met instanceof PushBackError)) return await this.#recovery.from(met, { pace: this.pace, tab: driver?.tab });
      await this.#slowDown(met, driver);
      return undefined;
    } finally {
      await this.discard(driver);
    }
  }

  async #slowDown(error: PushBackError, driver: Driver | undefined): Promise<void> {
    const { source, pace } = this;
    await this.#recovery.from(error, { pace }).catch((halt: unknown) => {
      const isHollow = halt instanceof Halt && error instanceof HollowPageError;
      const advised = isHollow && new Halt(halt.state, say('tryChallenge', { cause: halt.said, source: source.name }));
      return this.#giveUp(advised || halt, driver);
    });
    if (source.kind !== 'browser' || this.#session.headed || this.#context.recording?.replay) return;
    if (error instanceof ShutOutError && pace.shutOuts === SHUT_OUTS_FOR_A_WINDOW)
      await offerWindow(this.#context, source, this.#session);
  }

  /** Throws, after saving the page that stopped the source. */
  async #giveUp(error: unknown, driver: Driver | undefined): Promise<never> {
    const path = error instanceof Halt && (await this.#recovery.savePage(driver?.tab));
    if (path) this.#context.emit(notice(say('stoppedWithSavedPage', { path }), this.source.name));
    throw error;
  }

  async #passWall(source: BrowserSource, error: WallError, driver: Driver): Promise<void> {
    const { tab } = driver;
    const { recording } = this.#context;
    if (recording?.replay?.passesWall(source.name)) return this.discard(driver);
    if (error.wall === 'login' && source.needsAccount && !this.#named && !this.#jar?.signedIn)
      throw new Halt('skipped', say('accountNeeded', { source: source.name }));
    if (recording?.replay)
      return this.#giveUp(new Halt(error.wall, say('wallInRecording', { wall: error.said })), driver);
    if (!tab || ++this.#walls > MAX_WALLS_IN_A_ROW) return this.#giveUp(wallHalt(source, error), driver);
    const walled = { source, selectors: this.settings.selectors, session: this.#session, tab, error };
    await askUser(this.#context, walled).catch((halt: unknown) => this.#giveUp(halt, driver));
    recording?.listener.wallPassed?.(source.name);
    if (error.wall === 'login') await this.#jar?.noteSignIn();
  }

  async close(): Promise<void> {
    await Promise.all([this.#session.close(), this.#http.close()]).finally(async () => (await this.#guard)?.close());
  }
}
