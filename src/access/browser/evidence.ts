import { chmod, mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { BrowserContext, Page } from 'playwright';
import type { Config } from '../../config/schema.ts';
import { homePath } from '../../home-folder.ts';
import { writePrivate } from '../../write-file.ts';
import type { SourceSettings } from '../settings.ts';
import { withinTime } from './within-time.ts';

/** A path among Siku's own files for something of one source at this moment, without its ending. */
function stampedPath(folder: string, name: string): string {
  return homePath(folder, `${name}-${new Date().toISOString()}`.replace(/[^\p{L}\p{N}-]/gu, '-'));
}

/** A trace holds cookies and cannot be scrubbed, so it stays among Siku's own files, for its owner alone. */
export async function saveTrace(context: BrowserContext, name: string): Promise<string> {
  const path = `${stampedPath('traces', name)}.zip`;
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await context.tracing.stop({ path });
  await chmod(path, 0o600);
  return path;
}

const SCREENSHOT_MS = 15_000;

/** Chromium never paints a page that was cut off before its body, so a screenshot would wait in vain. */
function endUnbegunPage(): void {
  if (!document.body) document.open().close();
}

/** Saves a failing tab's HTML and a screenshot, both scrubbed. Gives the path of the HTML, if the tab still answers. */
export async function saveFailure(
  tab: Page,
  { name, config, settings }: { name: string; config: Config; settings?: SourceSettings },
): Promise<string | undefined> {
  const { scrubTab } = await import('../../scrub/scrub-tab.ts');
  const scrubbed = await scrubTab(tab, config, settings).catch(() => undefined);
  if (!scrubbed) return undefined;
  const stem = stampedPath('snapshots', name);
  await writePrivate(`${stem}.html`, scrubbed.html);
  // Playwright 1.66 otherwise waits for the page's fonts, which are never ready in one that was cut off.
  process.env.PW_TEST_SCREENSHOT_NO_FONTS_READY = '1';
  await withinTime(tab.evaluate(endUnbegunPage));
  const picture = await withinTime(tab.screenshot({ mask: scrubbed.mask }), SCREENSHOT_MS);
  if (picture) await writePrivate(`${stem}.png`, picture);
  return `${stem}.html`;
}
