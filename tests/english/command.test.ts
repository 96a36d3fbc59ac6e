import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { siku } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';
import { hasShared, NO_SHARED, sharedPath } from '../support/shared.ts';
import { unless } from '../support/unless.ts';
import { APIS } from './apis.ts';
import { papers } from './papers.ts';
import { serveApi } from './serve-api.ts';

const NAMES = Object.keys(APIS);

async function serveAll(answerOf, meddle) {
  const servers = await Promise.all(NAMES.map((name) => serveApi(answerOf(name), meddle)));
  for (const { close } of servers) onTestFinished(close);
  const baseUrls = NAMES.flatMap((name, at) => ['--base-url', `${name}=${servers[at].url}`]);
  return { servers, options: ['--source', NAMES.join(), '--interval', '0', '--json', ...baseUrls] };
}

const filesWith = (folder, word) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .filter((path) => (path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path)).includes(word));

test('the four merge with a Chinese record by DOI, with no browser, and replay with no key kept', async () => {
  const home = scratchFolder();
  // Each API's first reply is an error that repeats the address.
  const echo = ({ number, url }) => (number === 1 ? { status: 500, headers: { link: url }, body: url } : undefined);
  const { servers, options } = await serveAll((name) => APIS[name](papers(3)), echo);
  const chinese = {
    source: 'cnki',
    id: 'X1',
    title: '一号河段调查研究',
    authors: ['王伟'],
    year: 2015,
    doi: '10.5555/SITE.1',
  };
  writeFileSync(join(home, 'chinese.jsonl'), JSON.stringify(chinese));
  // Any attempt to start a browser would fail the run.
  writeFileSync(join(home, 'no-browser.toml'), '[browser]\npath = "no-such-browser"\n');
  const env = { SIKU_OPENALEX_KEY: 'planted-1', SIKU_PUBMED_KEY: 'planted-2', SIKU_CONTACT: 'planted@example.org' };
  await siku(['import', 'chinese.jsonl'], { home });

  const crawled = await siku(['crawl', 'study', ...options, '--config', 'no-browser.toml', '--record', 'tape'], {
    home,
    env,
  });
  expect(JSON.parse(crawled.stdout)).toMatchObject({ complete: true, papers: 3, added: 2 });
  const identity = servers.map(({ requests }) =>
    [...requests[1].asked].filter(([, value]) => value.includes('planted')),
  );
  expect(identity.map(Object.fromEntries)).toEqual([
    { api_key: 'planted-1' },
    { mailto: 'planted@example.org' },
    {},
    { api_key: 'planted-2', email: 'planted@example.org' },
  ]);
  expect(crawled.stdout + crawled.stderr).not.toContain('planted');
  expect(filesWith(home, 'planted')).toEqual([]);

  const [paper] = JSON.parse((await siku(['search', '河段', '--json'], { home })).stdout).hits;
  expect(paper).toMatchObject({ title: chinese.title, titleEn: 'A survey study of river site 1' });
  expect(paper.sources.map(({ source }) => source).sort()).toEqual([...NAMES, 'cnki'].sort());

  for (const { close } of servers) close();
  expect(await siku(['verify', 'tape'], { home })).toMatchObject({ code: 0 });
});

unless(!hasShared, NO_SHARED)('a crawl stores the real replies', async () => {
  const files = {
    openalex: () => 'works-cursor.json',
    crossref: () => 'works-cursor.json',
    arxiv: () => 'query.xml',
    pubmed: (path) => (path.includes('esearch') ? 'esearch.xml' : 'efetch-two.xml'),
  };
  const answerOf = (name) => (path) => ({
    body: readFileSync(sharedPath('sources', 'english', name, files[name](path))),
  });
  const { options } = await serveAll(answerOf);
  const { code, stdout } = await siku(['crawl', 'widget', '--limit', '2', ...options]);
  const { sources, ...run } = JSON.parse(stdout);
  expect({ code, ...run }).toMatchObject({ code: 0, complete: false, papers: 8 });
  expect(NAMES.map((name) => sources[name].total)).toEqual([422, 454, 214881, 63]);
});
