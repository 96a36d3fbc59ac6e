import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { MAIN } from '../support/cli.ts';

const asModule = (code) => `data:text/javascript,${encodeURIComponent(code)}`;
const LOG_IMPORTS = `import { writeSync } from 'node:fs';
  export async function resolve(name, context, next) {
    const found = await next(name, context);
    writeSync(2, JSON.stringify({ name, url: found.url, by: context.parentURL ?? '' }) + '\\n');
    return found;
  }`;

test('loading every command imports no package but the parser, and nothing of db/', () => {
  const hook = asModule(`import { register } from 'node:module'; register(${JSON.stringify(asModule(LOG_IMPORTS))});`);
  const { stderr } = spawnSync(process.execPath, ['--no-warnings', '--import', hook, MAIN, '--version'], {
    encoding: 'utf8',
  });
  const ours = stderr
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .filter(({ by }) => !by.includes('/node_modules/'));
  expect(ours.some(({ url }) => url.endsWith('/commands/crawl/index.js'))).toBe(true);
  const isHeavy = ({ name, url }) =>
    /\/node_modules\/|\/dist\/db\//.test(url) && !['yargs', 'string-width'].includes(name);
  expect(ours.filter(isHeavy)).toEqual([]);
});
