import { expect, test } from 'vitest';
import { plain, table } from '../../src/cli/output/terminal.ts';
import { showControls } from '../../src/show-controls.ts';
import { nativeFailure } from '../../src/system.ts';

test('control and direction characters are shown as text', () => {
  expect(plain('a\u202Eb\u2066c\u001b[2Jd\u009be\rf\u2028')).toBe(
    String.raw`a\u202eb\u2066c\u001b[2Jd\u009be\u000df\u2028`,
  );
  expect(plain('针灸\t𠀀\r\nمی\u200cخواهم')).toBe('针灸\t𠀀\nمی\u200cخواهم');
  expect(table([['one\nrow']])).toBe('one row');
  const title = '\\\u202E\u009b';
  expect(JSON.parse(showControls(JSON.stringify(title)))).toBe(title);
});

test('a binary that does not load is explained', () => {
  const failing = (code, message) => Object.assign(new Error(message), { code });
  const noDll = failing('ERR_DLOPEN_FAILED', 'The specified module could not be found.');
  const wrapped = new Error('Cannot find native binding.', {
    cause: new Error('no WASI', { cause: new Error('找不到指定的模块。\r\nC:\\siku\\jieba.node') }),
  });
  const windows = { platform: 'win32', arch: 'x64' };
  expect(nativeFailure('libsql', noDll, windows).message).toMatch(/SQLite.*Visual C\+\+/);
  expect(nativeFailure('@node-rs/jieba', wrapped, windows).message).toMatch(/segmenter.*Visual C\+\+/);
  const noBuild = failing('MODULE_NOT_FOUND', "Cannot find module '@libsql/win32-arm64-msvc'");
  expect(nativeFailure('libsql', noBuild, { ...windows, arch: 'arm64' }).message).toMatch(
    /win32 on arm64.*x64 build of Node/,
  );
});
