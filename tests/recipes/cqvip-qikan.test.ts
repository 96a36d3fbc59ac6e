import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { printedReading } from '../../scrapers/kit/readings.ts';
import { findSource } from '../../src/crawl/plan/choose-sources.ts';
import { isWhole } from '../../src/paper/wholeness.ts';
import { siku } from '../support/cli.ts';
import { hasShared, sharedPath } from '../support/shared.ts';
import { describeShared } from '../support/unless.ts';

const qikan = await findSource('cqvip-qikan');
const read = (html) => printedReading(qikan.parse(Buffer.from(html)));

test('the blank page of a refusal is never an empty result', () => {
  expect(read('<html><head></head><body></body></html>')).toEqual({ state: 'challenge' });
});

describeShared('real pages', () => {
  const pathOf = (file = '') => sharedPath('sources/cqvip/pages/qikan', file);
  const textOf = (file) => readFileSync(pathOf(file), 'utf8');
  const expectedOf = (file) => JSON.parse(textOf(file.replace('.html', '.expected.json')));

  test.each(hasShared ? readdirSync(pathOf()).filter((file) => file.endsWith('.html')) : [])('%s', (file) => {
    expect(read(textOf(file))).toMatchObject(expectedOf(file));
  });

  test('the command finds the recipe by name', async () => {
    const { stdout } = await siku(['parse', 'cqvip-qikan', pathOf('detail-2019.html')]);
    expect(JSON.parse(stdout)).toMatchObject(expectedOf('detail-2019.html'));
  });

  test('every row is whole, so no detail page is needed', () => {
    expect(read(textOf('list-2022.html')).hits.filter(isWhole)).toHaveLength(20);
  });

  test('the short copy of the rows gives the same papers, with hidden authors and whole abstracts', () => {
    const gist = ({ hits }) =>
      hits.map(({ id, title, authors, abstract, keywords }) => ({ id, title, authors, abstract, keywords }));
    const page = textOf('list-2022.html');
    const short = read(page.replace('id="detail"', 'id="gone"'));
    expect(short.hits[0].affiliations).toBeUndefined();
    expect(gist(short)).toEqual(gist(read(page)));
  });
});
