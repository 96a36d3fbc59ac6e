import { expect, test, vi } from 'vitest';
import { Session } from '../../src/access/browser/session.ts';
import { settingsFor } from '../../src/access/settings.ts';
import { serve } from '../site/serve.ts';
import { withNewLibrary } from '../support/databases.ts';
import { crawlMadeUp, detailsOf, madeUpPapers, madeUpSource } from './made-up-source.ts';

test('a challenge that comes back at every detail page ends the source, however often it is passed', () =>
  withNewLibrary('sqlite', async (db) => {
    // The source lives in memory, so its tabs need only close.
    vi.spyOn(Session.prototype, 'takeTab').mockResolvedValue({ close: async () => {} });
    const meddle = ({ kind }) => (kind === 'detail' ? { state: 'challenge' } : undefined);
    // Its links expire, so a page is listed, and succeeds, between one challenge and the next.
    const traits = { kind: 'browser', selectors: {}, linksExpire: true };
    const source = madeUpSource('a', madeUpPapers(1), { thin: true, meddle, ...traits });
    let passes = 0;
    // Only loopback may be asked with no interval.
    const baseUrls = { a: (await serve({})).url };
    const recording = {
      listener: { extracted: () => {} },
      wantsDetail: ({ needsDetail }) => needsDetail,
      replay: {
        takeLack: () => undefined,
        passesWall: () => ++passes < 10,
        settingsFor: (one) => settingsFor(one, {}, { baseUrls }),
        searchesFor: () => undefined,
      },
    };
    const { state, sources } = await crawlMadeUp(db, [source], {}, { recording });
    expect([state, sources.a.state, passes]).toEqual(['partial', 'challenge', 3]);
    expect(sources.a.reason).toContain('it keeps coming back');
    expect(detailsOf(source)).toHaveLength(8);
  }));

test.each([
  [1, 'skipped', 'done'],
  [2, 'login', 'partial'],
])('a source that needs an account, and asks for it on page %i, ends as %s', (wallPage, outcome, runState) =>
  withNewLibrary('sqlite', async (db) => {
    vi.spyOn(Session.prototype, 'takeTab').mockResolvedValue({ close: async () => {} });
    const meddle = ({ page }) => (page === wallPage ? { state: 'login' } : undefined);
    const traits = { kind: 'browser', selectors: {}, needsAccount: true };
    const sources = ['cnki', 'wanfang', 'cqvip'].map((name) => madeUpSource(name, []));
    sources.push(madeUpSource('chaoxing', madeUpPapers(15), { meddle, ...traits }));
    const run = await crawlMadeUp(db, sources, { sources: undefined, baseUrls: { chaoxing: (await serve({})).url } });
    expect([run.sources.chaoxing.state, run.state]).toEqual([outcome, runState]);
  }),
);
