import { expect, test } from 'vitest';
import { createRun, finishRun, listRuns } from '../../db/runs/runs.ts';
import { TaskList } from '../../db/runs/tasks.ts';
import { describeRun, kindOf } from '../../src/run/kinds.ts';
import { resumeRun, startRun } from '../../src/run/life-cycle.ts';
import { word } from '../../src/words/message.ts';
import { withNewLibrary } from '../support/databases.ts';

const steps = (runId) => new TaskList(runId, 'step');

/** Takes three steps, and tells `onStep` of each. */
const kindWith = (onStep = (_key, _request) => {}) => ({
  name: 'steps',
  prepare: async (_db, request) => ({
    request,
    begin: (db, runId) =>
      steps(runId).add(
        db,
        [...'abc'].map((key) => ({ key, source: '', priority: 0, payload: key })),
      ),
    async work({ db, runId, signal }) {
      for (const { key } of await steps(runId).list(db, 'pending')) {
        if (signal.aborted) return false;
        onStep(key, request);
        await steps(runId).settle(db, [key]);
      }
      return true;
    },
  }),
  report: async (db, run) => ({ run, state: (await listRuns(db, { ids: [run] }))[0].state }),
});

test('a stopped run goes on with its own request and the changes, and a finished one does nothing', () =>
  withNewLibrary('sqlite', async (db) => {
    const [stop, taken, events] = [new AbortController(), [], []];
    const kind = kindWith((key, { topic, intervalSeconds }) => {
      taken.push(`${key} ${topic} ${intervalSeconds}`);
      stop.abort();
    });
    const plan = await kind.prepare(db, { topic: 'ice', intervalSeconds: 1 });
    const onEvent = (event) => events.push(event);
    expect(await startRun(db, kind, plan, { signal: stop.signal, onEvent })).toEqual({ run: 1, state: 'partial' });
    for (const intervalSeconds of [5, 9])
      expect(await resumeRun(db, kind, 1, { onEvent, changes: { intervalSeconds } })).toEqual({
        run: 1,
        state: 'done',
      });
    expect(taken).toEqual(['a ice 1', 'b ice 5', 'c ice 5']);
    expect(events).toEqual(Array(2).fill({ type: 'started', run: 1, sources: [] }));
  }));

test('work that throws leaves its run partial, and a beginning that throws leaves no run', () =>
  withNewLibrary('sqlite', async (db) => {
    const fail = () => {
      throw new Error('no space');
    };
    const plan = await kindWith(fail).prepare(db, {});
    await expect(startRun(db, kindWith(), { ...plan, begin: fail }, {})).rejects.toThrow('no space');
    await expect(startRun(db, kindWith(), plan, {})).rejects.toThrow('no space');
    expect(await listRuns(db)).toMatchObject([{ state: 'partial', finishedAt: expect.any(String) }]);
  }));

test.each([
  ['import', {}, /Import its files again/],
  ['watch', {}, /"siku watch run" checks again/],
  ['crawl', { isReplay: true }, /replay it again/],
  ['of-a-later-siku', {}, /cannot be resumed\.$/],
])('a partial run of kind %s with %j is refused a resume, and is not told to try one', (name, options, step) =>
  withNewLibrary('sqlite', async (db) => {
    const run = await createRun(db, { kind: name, options });
    await finishRun(db, run, 'partial');
    const kind = await kindOf(name);
    await expect(resumeRun(db, kind, run, {})).rejects.toThrow(step);
    expect(word((await describeRun(db, await kind.report(db, run))).next)).toMatch(step);
  }),
);
