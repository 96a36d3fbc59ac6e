import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { siku } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';
import { grid, row } from './cnki-pages.ts';
import { PAPER_PAGES, ZH } from './infer/paper-pages.ts';

function saved(name, text) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, text);
  return path;
}

describe.concurrent('siku parse', { timeout: 60_000 }, () => {
  it("prints a page's papers without their expiring links, using the config's selectors", async () => {
    const page = saved('list.html', grid([row({ authors: '' })]).replace('fz14', 'fz16'));
    const config = saved('config.toml', '[sources.cnki.selectors]\nrowTitle = "a.fz16"\n');
    const { code, stdout } = await siku(['parse', 'cnki', page, '--config', config]);
    expect(code).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      state: 'results',
      total: 1,
      hits: [{ title: '虚构论文', authors: [], type: 'journal', id: 'XGXB202403001' }],
    });
    expect(stdout).not.toContain('?v=');
  });

  it('reads a zipped GBK page of an unknown site with no selectors, whatever charset it declares', async () => {
    const zipped = gzipSync(iconv.encode(`<meta charset="utf-8">${PAPER_PAGES.SinoMed[0]}`, 'gbk'));
    const { stdout } = await siku(['parse', 'auto', saved('a.html.gz', zipped), '--url', 'https://example.org/1']);
    expect(JSON.parse(stdout)).toMatchObject({ state: 'detail', url: 'https://example.org/1', ...ZH });
    expect(await siku(['parse', 'auto', saved('cut.html.gz', zipped.subarray(0, 99))])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('damaged'),
    });
  });

  it('names a missing file and an unknown source', async () => {
    expect(await siku(['parse', 'cnki', 'absent.html'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('no such file'),
    });
    expect(await siku(['parse', 'nowhere', 'absent.html'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('no source "nowhere"'),
    });
  });
});
