import { expect, test, vi } from 'vitest';
import { Recovery } from '../../src/access/recover.ts';
import { BudgetError, PushBackError, RetryError, SetupError, StopSourceError } from '../../src/errors.ts';
import { say, word } from '../../src/words/message.ts';

const { signal } = new AbortController();
const newPace = () => ({ pushedBack: vi.fn(async () => 1500) });

test('requests that were under way together slow each of their hosts once, and the wait is told', async () => {
  const events = [];
  const recovery = new Recovery({ signal, emit: (event) => events.push(event) }, { name: 'site' });
  const [one, other, startMs] = [newPace(), newPace(), Date.now() - 1];
  const refusal = new PushBackError(say('httpStatus', { status: 429 }));
  for (const pace of [one, one, other])
    expect((await recovery.from(refusal, { pace, startMs })).state).toBe('throttled');
  expect([one, other].map(({ pushedBack }) => pushedBack.mock.calls.length)).toEqual([1, 1]);
  expect(events[0]).toMatchObject({ message: 'Waiting 2 s: the site answered HTTP 429.', pauseSeconds: 2 });
  expect(word(events[0].said, 'zh')).toBe('等待 2 秒：网站返回了 HTTP 429。');
});

test('a fault counts against its item, and any other error stops the source or the command', async () => {
  const from = (error) => new Recovery({ signal }, { name: 'site' }).from(error, { pace: newPace() });
  expect(await from(new RetryError('cut'))).toMatchObject({ state: 'failed', said: 'cut' });
  await expect(from(new StopSourceError('barred'))).rejects.toMatchObject({ state: 'failed' });
  await expect(from(new BudgetError('spent'))).rejects.toMatchObject({ state: 'budget' });
  await expect(from(new SetupError('no disk'))).rejects.toThrow(SetupError);
});
