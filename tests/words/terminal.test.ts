import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { siku } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

const env = { LC_ALL: 'zh_CN.UTF-8' };

test('an error follows the locale, unless --language says otherwise', async () => {
  const said = async (args, options) => (await siku(args, options)).stderr.trim();
  const chinese = 'siku: 无法读取 gone.txt：没有这个文件或文件夹。';
  expect(await said(['import', 'gone.txt'], { env })).toBe(chinese);
  expect(await said(['--language', 'zh', 'import', 'gone.txt'])).toBe(chinese);
  expect(await said(['import', 'gone.txt', '--language', 'en'], { env })).toBe(
    'siku: Cannot read gone.txt: there is no such file or folder.',
  );
});

test("under a Chinese locale, JSON stays English, and so does a report's text unless it is asked for in Chinese", async () => {
  const home = scratchFolder();
  writeFileSync(join(home, 'a.jsonl'), '{"title":"青丘考"}\n{"title":""}\n');
  const { stdout, stderr } = await siku(['import', 'a.jsonl', '--json'], { home, env });
  expect(stderr).toContain('a.jsonl:2：未导入：这条记录没有题名');
  expect(JSON.parse(stdout).files[0].problems[0].reason).toBe('the record has no title');
  expect((await siku(['report'], { home, env })).stdout).toContain("Note: 1 of the file's records could not be read");
  expect((await siku(['report', '--language', 'zh'], { home })).stdout).toContain('说明：文件中有 1 条记录无法读取');
});
