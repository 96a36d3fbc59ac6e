import { expect, test } from '@playwright/test';
import { Bar } from '../../src/access/browser/bar.ts';
import { barText, pressInBar } from '../support/bar.ts';

const MARKUP = '<img src=x onerror="document.title=1">';
const VIEW = { lines: [{ text: MARKUP }], buttons: [{ name: 'take', label: 'Take' }], moveLabel: 'Move' };

test("only the user can press the bar, and a site's text stays text in it", async ({ page }) => {
  const headers = { 'content-security-policy': "style-src 'none'; require-trusted-types-for 'script'" };
  await page.route('**/*', (route) => route.fulfill({ headers, contentType: 'text/html', body: '<p id=sikuSend>' }));
  await page.goto('http://localhost/first');
  const messages = [];
  const bar = await Bar.attach(page, (message) => messages.push(message));
  await bar.show(VIEW);
  await page.goto('http://127.0.0.1/second');
  await expect.poll(() => barText(page)).toContain(MARKUP);

  const reached = await page.evaluate(() => {
    const host = document.documentElement.lastElementChild;
    host.click();
    host.dispatchEvent(new MouseEvent('click', { bubbles: true, composed: true }));
    host.style.setProperty('display', 'none', 'important');
    const reached = [host.shadowRoot, typeof window.sikuSend, window[Symbol.for('siku-bar')], host.checkVisibility()];
    host.remove();
    return reached;
  });
  expect(reached).toEqual([null, 'object', undefined, true]);

  await bar.show(VIEW);
  await pressInBar(page, 'Take', { clickCount: 2 });
  await bar.show(VIEW);
  expect(messages).toEqual(['take']);
  expect((await barText(page)).split('Take')).toHaveLength(2);
  expect(await page.title()).toBe('');
});
