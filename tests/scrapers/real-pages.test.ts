import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { expect, it } from 'vitest';
import { printedReading } from '../../scrapers/kit/readings.ts';
import { sharedPath } from '../support/shared.ts';
import { sourceNamed } from '../support/source-named.ts';
import { describeShared } from '../support/unless.ts';

const SUFFIX = '.expected.json';
/** CNKI's expected files give the label that the row prints. */
const TYPE_OF_LABEL = {
  期刊: 'journal',
  特色期刊: 'journal',
  外文期刊: 'journal',
  报纸: 'newspaper',
  Journals: 'journal',
  "Master's Theses": 'thesis',
  'Doctoral Dissertations': 'thesis',
  'China Conferences': 'conference',
  'International Conferences': 'conference',
  Achievements: 'other',
};

/** Every saved page that has an expected file, directly in a source's `pages` or in its `retired`. */
function savedPages() {
  return readdirSync(sharedPath('sources'), { recursive: true })
    .filter((path) => path.endsWith(SUFFIX) && /^[^/]+\/pages(\/retired)?$/.test(dirname(path).replaceAll(sep, '/')))
    .map((path) => {
      const folder = sharedPath('sources', dirname(path));
      const name = basename(path, SUFFIX);
      const page = readdirSync(folder).find((file) => file.replace(/\.\w+$/, '') === name);
      return {
        source: path.split(sep)[0],
        name,
        file: join(folder, page),
        expected:
          basename(folder) === 'retired'
            ? { state: 'unknown-layout' }
            : JSON.parse(readFileSync(join(folder, name + SUFFIX), 'utf8')),
      };
    });
}

const inOwnTerms = (hit) => (hit.type ? { ...hit, type: TYPE_OF_LABEL[hit.type] ?? hit.type } : hit);

describeShared('real pages', () => {
  it.each(savedPages())('$source $name', ({ source, file, expected }) => {
    const json = JSON.stringify(printedReading(sourceNamed(source).parse(readFileSync(file))));
    const printed = JSON.parse(json);
    expect(printed).toMatchObject(
      expected.hits ? { ...expected, hits: expected.hits.map(inOwnTerms) } : inOwnTerms(expected),
    );
    expect(json, 'an expiring link is printed').not.toMatch(/[?&](v|sign)=/);
    if (source !== 'cnki') return;
    // CNKI's expected files name every one of these that the page shows, so one more is a misreading.
    const extra = (got, wanted, fields) => fields.filter((field) => field in got && !(field in wanted));
    expect(
      extra(printed, expected, ['titleEn', 'abstract', 'year', 'volume', 'issue', 'pages', 'doi', 'funds']),
    ).toEqual([]);
    expect((expected.hits ?? []).flatMap((hit, at) => extra(printed.hits[at], hit, ['venue', 'date']))).toEqual([]);
  });
});
