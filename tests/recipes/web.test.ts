import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openDatabase } from '../../db/connection/open.ts';
import { createRun, finishRun } from '../../db/runs/runs.ts';
import { serve } from '../web/serve.ts';
import { recipeFile } from './recipe-file.ts';

test('the web API opens no recipe file, by name or by resuming a run', { timeout: 60_000 }, async () => {
  const path = recipeFile({ search: { url: 'http://localhost/{query}' } });
  const { api, home, close } = await serve({ records: [] });
  try {
    const explain = (source) => api('/crawls/explain', { query: 'pen', sources: [source] });
    expect((await explain('cnki')).status).toBe(200);
    expect((await explain(path)).status).toBe(400);
    const db = await openDatabase(join(home, 'library.db'));
    const run = await createRun(db, { kind: 'crawl', options: { searches: [], sources: [path] } });
    await finishRun(db, run, 'partial').finally(() => db.close());
    const { status, body } = await api(`/runs/${run}/resume`, {});
    expect([status, JSON.stringify(body)]).toEqual([409, expect.stringContaining('uses a recipe file')]);
  } finally {
    await close();
  }
});
