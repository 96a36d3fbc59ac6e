import { expect, test } from 'vitest';
import { takeJob, updateJob } from '../../db/runs/jobs.ts';
import { createRun } from '../../db/runs/runs.ts';
import { InputError, SetupError } from '../../src/errors.ts';
import { Dispatcher } from '../../src/queue/dispatcher.ts';
import { faultOf } from '../../src/queue/job.ts';
import { withNewLibrary } from '../support/databases.ts';

const failing = (error) => ({ fault: faultOf(error, 'lab:7') });
const NO_BROWSER = failing(new SetupError('No browser was found.'));

/** Runs one job, whose tries end with these outcomes in turn. Gives how it ended, and the outcomes that were not needed. */
const dispatch = (...outcomes) =>
  withNewLibrary('sqlite', async (db) => {
    const work = (pointer) =>
      db.write(async (writing) => {
        const hold = await takeJob(writing, pointer, 'a worker');
        if (hold) await updateJob(writing, hold, { outcome: outcomes.shift() });
      });
    const notices = [];
    const runId = await createRun(db, { kind: 'site', options: {} });
    const context = { db, runId, signal: new AbortController().signal, emit: ({ message }) => notices.push(message) };
    const dispatcher = new Dispatcher(context, { offer: (pointers) => pointers.forEach(work) });
    const end = await dispatcher.run('a page', {}).catch((error) => error);
    return { end, left: outcomes.length, retries: notices.filter((message) => message.endsWith('Trying again.')) };
  });

test.concurrent("a job that one worker's machine fails is tried again", async () => {
  expect(await dispatch(NO_BROWSER, { result: 'read' })).toEqual({
    end: 'read',
    left: 0,
    retries: ['On the worker lab:7: No browser was found. Trying again.'],
  });
});

test.concurrent('the third failure stops the run, and names the worker', async () => {
  const { end, left } = await dispatch(NO_BROWSER, NO_BROWSER, NO_BROWSER, { result: 'read' });
  expect([end.name, end.message, left]).toEqual(['SetupError', 'On the worker lab:7: No browser was found.', 1]);
});

test.concurrent('a fault in the config is not tried again', async () => {
  const { end, left } = await dispatch(failing(new InputError('No such selector.')), { result: 'read' });
  expect([end.name, left]).toEqual(['InputError', 1]);
});
