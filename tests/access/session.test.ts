import { expect, it } from 'vitest';
import { Session } from '../../src/access/browser/session.ts';

it('stops waiting for a new tab once the browser has died', async () => {
  const context = { on() {}, setDefaultTimeout() {}, newPage: () => new Promise(() => {}) };
  const browser = { newContext: async () => context, isConnected: () => false, close: async () => {} };
  const session = new Session({ options: {}, get: async () => browser }, { timeoutMs: 1000 });
  await expect(session.takeTab()).rejects.toThrow('the browser stopped answering');
});
