import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { countPages, storePages } from '../../db/pages/pages.ts';
import { addJob, freeJob, LostJobError, listJobs, takeJob, updateJob, whileLeased } from '../../db/runs/jobs.ts';
import { createRun, finishRun } from '../../db/runs/runs.ts';
import { Halt } from '../../src/access/recover.ts';
import { InputError, SetupError } from '../../src/errors.ts';
import { errorOf, faultOf } from '../../src/queue/job.ts';
import { say } from '../../src/words/message.ts';
import { DIALECTS, withNewLibrary } from '../support/databases.ts';

const pageAt = (url) => [{ url, source: 'example.org', title: 'A page', text: 'Its text.' }];

test.each(DIALECTS)('%s: one worker gets a job, and writes only while it holds it', (dialect) =>
  withNewLibrary(dialect, async (db) => {
    const runId = await createRun(db, { kind: 'site', options: {} });
    const id = randomUUID();
    await addJob(db, { id, runId, subject: 'a page', payload: { n: 1 } });
    const tries = await Promise.all(['a', 'b', 'c'].map((worker) => takeJob(db, { id, takes: 0 }, worker)));
    const [first, ...others] = tries.filter(Boolean);
    expect({ payload: first.payload, others }).toEqual({ payload: { n: 1 }, others: [] });
    await storePages(whileLeased(db, first), pageAt('https://example.org/1'));

    await freeJob(db, first);
    expect(await takeJob(db, { id, takes: 0 }, 'a stale pointer')).toBeUndefined();
    const second = await takeJob(db, first, 'd');
    await expect(storePages(whileLeased(db, first), pageAt('https://example.org/2'))).rejects.toThrow(LostJobError);
    await updateJob(db, first, { outcome: 'late' });
    await updateJob(db, second, { outcome: 'in time' });
    await freeJob(db, second);
    expect(await listJobs(db, { run_id: runId })).toMatchObject([{ workerId: 'd', outcome: 'in time' }]);

    await finishRun(db, runId, 'partial');
    await expect(storePages(whileLeased(db, second), pageAt('https://example.org/3'))).rejects.toThrow(LostJobError);
    expect(await countPages(db)).toBe(1);
  }),
);

test('an error keeps its meaning on the way to the coordinator, and loses its password', () => {
  const sent = (error) => errorOf(JSON.parse(JSON.stringify(faultOf(error, 'lab:7'))));
  expect(sent(new Halt('budget', 'spent'))).toMatchObject({ name: 'Halt', state: 'budget', message: 'spent' });
  expect(sent(new Halt('interrupted', say('runStopped'))).said).toEqual({ code: 'runStopped' });
  expect(sent(new InputError('No such selector.'))).toBeInstanceOf(InputError);
  const failure = sent(new Error('cannot reach http://me:secret@proxy.example.org'));
  expect(failure).toBeInstanceOf(SetupError);
  expect(failure.message).toMatch(/^On the worker lab:7: cannot reach http:\/\/me:\*\*\*@proxy/);
});
