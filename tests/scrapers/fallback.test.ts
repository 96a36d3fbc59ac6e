import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cnki } from '../../scrapers/cnki/index.ts';
import { readInferredDetail, readInferredList } from '../../scrapers/kit/fallback/read-inferred.ts';
import { loadPage } from '../../scrapers/kit/text/load-page.ts';
import { redesigned } from '../../src/demo/engine/page-script.ts';
import { sharedPath } from '../support/shared.ts';
import { describeShared } from '../support/unless.ts';

const url = 'https://kns.cnki.net/kns8s/defaultresult/index';
const named = ({ id, url, record: { title, authors } }) => ({ id, url, title, authors });

/** CNKI's real pages of one kind, each as the selectors read it, and with every class and id renamed. */
function renamedCaptures(state) {
  const folder = sharedPath('sources/cnki/pages');
  const files = readdirSync(folder).filter((file) => file.endsWith('.expected.json'));
  return files.flatMap((file) => {
    if (JSON.parse(readFileSync(`${folder}/${file}`, 'utf8')).state !== state) return [];
    const body = readFileSync(`${folder}/${file.replace('.expected.json', '.html')}`);
    return { file, read: cnki.parse(body, { url }), html: redesigned(loadPage(body.toString()).html()) };
  });
}

describeShared("CNKI's real pages with every class and id renamed", () => {
  test('give the same rows and total', () => {
    const captures = renamedCaptures('results');
    expect(captures.length).toBeGreaterThan(5);
    for (const { file, read, html } of captures) {
      const list = readInferredList(loadPage(html), cnki.fallback.identifier(), { url });
      expect.soft(list?.reading.hits.map(named), file).toEqual(read.hits.map(named));
      expect.soft(list?.reading.total, file).toBe(read.total);
    }
  });

  test("give the same paper, and never another row's", () => {
    const captures = renamedCaptures('detail');
    expect(captures.length).toBeGreaterThan(3);
    for (const { file, read, html } of captures) {
      const { title, authors } = read.hit.record;
      const { hit } = readInferredDetail(html, url, { record: { title } });
      expect.soft(hit?.record, file).toMatchObject({ title, authors });
      expect
        .soft(readInferredDetail(html, url, { record: { title: '一篇不相干的论文' } }).state)
        .toBe('unknown-layout');
    }
  });
});
