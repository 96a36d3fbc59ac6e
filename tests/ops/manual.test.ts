import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

const root = fileURLToPath(new URL('../..', import.meta.url));
const read = (path) => readFileSync(join(root, path), 'utf8');
const filesIn = (folder, recursive = true) =>
  readdirSync(join(root, folder), { recursive }).map((name) => join(folder, name));

const pages = [...filesIn('.', false), ...filesIn('docs')].filter((path) => path.endsWith('.md'));
const proseOf = (page) => read(page).replace(/^```[\s\S]*?^```/gm, '');

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].map(([, path, anchor]) => ({
    page,
    target: path ? join(dirname(page), path) : page,
    anchor,
  }));

test('every link in the manual leads to a file, and to a heading that it has', () => {
  const links = pages.flatMap(linksOf);
  const broken = links.filter(
    ({ target, anchor }) => !existsSync(join(root, target)) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(links.length).toBeGreaterThan(100);
  expect(broken).toEqual([]);
});

test.each(['README.md', 'README.zh-CN.md'])('%s links every page of the manual', (readme) => {
  const linked = linksOf(readme).map(({ target }) => target);
  expect(pages.filter((page) => page.startsWith('docs') && !linked.includes(page))).toEqual([]);
});

test('every page that a comment or message names exists', () => {
  const named = ['src', 'db', 'scrapers', 'recipes', 'bench', 'scripts']
    .flatMap((folder) => filesIn(folder))
    .filter((path) => /\.(tsx?|mjs|toml)$/.test(path))
    .flatMap((path) => read(path).match(/docs\/[\w./-]+\.md/g) ?? []);
  expect(named.length).toBeGreaterThan(0);
  expect(named.filter((page) => !existsSync(join(root, page)))).toEqual([]);
});
