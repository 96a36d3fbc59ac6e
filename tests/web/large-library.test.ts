import { sql } from 'kysely';
import { expect, test, vi } from 'vitest';
import { analyzeLibrary } from '../../src/analysis/analyze-library.ts';
import { recordCounter } from '../../src/web/api/report.ts';
import { screeningRoutes } from '../../src/web/api/screening.ts';
import { addPapers, paperIn } from '../labels/papers.ts';
import { withNewLibrary } from '../support/databases.ts';

const upTo = (last) => sql`with recursive n(i) as (select 2 union all select i + 1 from n where i < ${last})`;

test('too many papers are refused before any is read', () =>
  withNewLibrary('sqlite', async (db) => {
    await addPapers(db, [paperIn('农学', 1)]);
    await sql`${upTo(100_001)} insert into papers (id, revision, needs_detail, added_at, paper)
      select i, i, 0, '', 'not JSON' from n`.execute(db.sql);
    await expect(analyzeLibrary(db)).rejects.toThrow('100,001 papers, and an analysis takes at most 100,000');
    const routes = screeningRoutes({ db }).onError((error, c) => c.text(error.message, error.status));
    expect((await routes.request('/screening')).status).toBe(413);
    expect((await routes.request('/screening/decisions')).status).toBe(200);
  }));

test('a report of many records is left to a job', () =>
  withNewLibrary('sqlite', async (db) => {
    await addPapers(db, [paperIn('农学', 1)]);
    const jobs = { run: vi.fn(async () => 'from the job') };
    const reportOf = recordCounter({ db, jobs }, 'report');
    expect((await reportOf({})).flow.papers).toBe(1);
    await sql`${upTo(30_001)} insert into hits (listing_id, position, observation_id) select 1, i, 1 from n`.execute(
      db.sql,
    );
    expect(await reportOf({})).toBe('from the job');
  }));
