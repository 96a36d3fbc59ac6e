import { EventEmitter } from 'node:events';
import { expect, it } from 'vitest';
import { settingsFor } from '../../src/access/settings.ts';
import { SourceTraffic } from '../../src/recording/source-traffic.ts';
import { scrubTab } from '../../src/scrub/scrub-tab.ts';
import { Scrubber, secretsOf } from '../../src/scrub/scrubber.ts';
import { sourceNamed } from '../support/source-named.ts';

const PORTAL = 'https://sso.tyy.edu.cn/cas/login';
const settings = settingsFor(sourceNamed('cnki'), {});

it("keeps nothing of an institution's sign-in page in a snapshot", async () => {
  const tab = {
    content: async () => '<h1>桃花源统一身份认证</h1>',
    url: () => PORTAL,
    context: () => ({ cookies: async () => [] }),
    locator: (selector) => selector,
  };
  expect(await scrubTab(tab, {}, settings)).toMatchObject({ html: '<input type="password">', mask: ['html, body *'] });
});

it('learns the account from what the user sends at the window, and records none of it', async () => {
  const cdp = Object.assign(new EventEmitter(), { send: async () => ({ frameTree: { frame: { id: 'top' } } }) });
  const traffic = new SourceTraffic(new Scrubber(secretsOf({}), settings), () => {}, expect.unreachable);
  await traffic.attach({ on() {}, context: () => ({ newCDPSession: async () => cdp }) });
  traffic.isHandedOff = true;
  const headers = { 'content-type': 'application/x-www-form-urlencoded' };
  const request = { url: PORTAL, method: 'POST', headers, postDataEntries: [{ bytes: btoa('username=zhangsan01') }] };
  cdp.emit('Fetch.requestPaused', { requestId: '1', resourceType: 'Document', request });
  expect(traffic.scrubbed).toEqual([]);
  expect(traffic.scrubber.text('zhangsan01 of tyy.edu.cn')).toMatch(/^scrubbed\dx of proxy\.example$/);
});
