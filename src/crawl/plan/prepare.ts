import type { Listing } from '../../../db/runs/listings.ts';
import { checkControls } from '../../access/browser/controls.ts';
import { type SourceSettings, settingsFor } from '../../access/settings.ts';
import { InputError } from '../../errors.ts';
import type { RunContext, RunOptions } from '../../run/context.ts';
import { say } from '../../words/message.ts';
import type { Recheck } from '../listing/recheck.ts';
import { chooseSources } from './choose-sources.ts';
import type { CrawlRequest, StoredRequest } from './request.ts';

export interface CrawlOptions extends RunOptions {
  /** Has the sources worked by other processes, in place of this one. `withQueue` gives it. */
  shareSources?(run: CrawlRun, request: StoredRequest, settings: SourceSettings[]): Promise<boolean>;
  /** What a search gave last time, so that only what is new in it is read. */
  recheckOf?(listing: Listing): Recheck;
}
export type CrawlRun = RunContext & Pick<CrawlOptions, 'recheckOf'>;

/** Someone who steps through a crawl in the inspector is not a site that hangs. */
const PAUSED_TIMEOUT_MS = 86_400_000;
/** About how many of the browser's actions one request takes. */
const ACTIONS_A_REQUEST = 20;

/** How each source of a request is reached. Everything that can be refused is refused here, before a run exists. */
export async function prepare(request: CrawlRequest, options: CrawlOptions): Promise<SourceSettings[]> {
  const { config = {}, sources, controls = {}, recording } = options;
  const { limit, intervalSeconds = 0, headed = controls.headed } = request;
  if (typeof limit === 'number' && !(Number.isInteger(limit) && limit > 0)) throw new InputError(say('limitForm'));
  if (!(intervalSeconds >= 0 && intervalSeconds <= 86_400)) throw new InputError(say('intervalForm'));
  const settings = (await chooseSources(request, config, sources)).map(
    (source) => recording?.replay?.settingsFor(source, config) ?? settingsFor(source, config, request),
  );
  const inBrowser = settings.filter(({ source }) => source.kind === 'browser');
  if (inBrowser.length > 0 && !options.shareSources) checkControls({ ...controls, headed }, config.browser?.path);
  for (const one of inBrowser) {
    if (one.proxy && controls.connect !== undefined)
      throw new InputError(`With --connect, Chrome's own proxy is used; take out sources.${one.source.name}.proxy.`);
    one.timeoutMs = controls.pause ? PAUSED_TIMEOUT_MS : one.timeoutMs + ACTIONS_A_REQUEST * (controls.slowMoMs ?? 0);
  }
  return settings;
}
