import type { BrowserSource, BrowserVisit } from '../../scrapers/contract.ts';
import type { Driver } from '../access/driver.ts';
import { Lane } from '../access/lane.ts';
import type { SourceSettings } from '../access/settings.ts';
import { PushBackError } from '../errors.ts';
import type { VisitContext } from '../run/context.ts';

/** Tabs at a site that has no recipe yet. They have the pace, robots.txt, guard and cookies that its recipe will have. */
export class SiteVisit {
  readonly #lane: Lane;
  #source: BrowserSource;
  #visit: BrowserVisit | undefined;

  constructor(context: VisitContext, settings: SourceSettings, source: BrowserSource) {
    this.#source = source;
    const controller: BrowserSource['controller'] = (visit) => {
      this.#visit = { ...visit, selectors: this.#source.selectors };
      return this.#source.controller(this.#visit);
    };
    this.#lane = new Lane(context, { ...settings, source: { ...source, controller } }, true);
  }

  /** Does some work in a new tab, whose driver follows `source`. After a push-back it waits, and does it again. */
  async inTab<Result>(
    source: BrowserSource,
    work: (driver: Driver, visit: BrowserVisit) => Promise<Result>,
  ): Promise<Result> {
    this.#source = source;
    for (;;) {
      const driver = await this.#lane.open();
      try {
        const result = await work(driver, this.#visit as BrowserVisit);
        this.#lane.succeeded();
        await this.#lane.discard(driver);
        return result;
      } catch (error) {
        if (error instanceof PushBackError) await this.#lane.recover(error, driver);
        else {
          await this.#lane.discard(driver);
          throw error;
        }
      }
    }
  }

  close(): Promise<void> {
    return this.#lane.close();
  }
}
