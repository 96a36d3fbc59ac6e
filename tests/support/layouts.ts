import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { loadPage } from '../../scrapers/kit/text/load-page.ts';
import { squash } from '../../src/paper/fold.ts';
import { sharedPath } from './shared.ts';

/** The saved pages of ../shared/layouts whose names match, with what they hold. */
export function layouts(pattern: RegExp) {
  const files = readdirSync(sharedPath('layouts')).filter((file) => /\.html(\.gz)?$/.test(file) && pattern.test(file));
  return files.map((file) => {
    const name = file.replace(/\.html.*/, '');
    const bytes = readFileSync(sharedPath('layouts', file));
    const decoder = new TextDecoder(name === 'list-cqvip-2022' ? 'gbk' : 'utf-8');
    return {
      name,
      html: decoder.decode(file.endsWith('.gz') ? gunzipSync(bytes) : bytes),
      expected: JSON.parse(readFileSync(sharedPath('layouts', `${name}.expected.json`), 'utf8')),
    };
  });
}

/** The F1 of some titles against the expected ones, ignoring case, spaces and punctuation. */
export function titleScore(found: string[], expected: string[]): number {
  const left = expected.map(squash);
  const shared = found.map(squash).filter((title) => left.includes(title) && left.splice(left.indexOf(title), 1));
  return (2 * shared.length) / (found.length + expected.length);
}

export const RIGHT_SCORE = 0.95;

/** The fields of a first row that were read, and are not as expected. */
export function wrongFields({ record, url }, first, pageUrl: string): string[] {
  const isRight = {
    authors: !record.authors || record.authors.map(squash).join() === first.authors.map(squash).join(),
    venue: !record.venue || squash(record.venue) === squash(first.venue ?? ''),
    year: !record.year || record.year === first.year,
    link: !url || url === new URL(first.link ?? '', pageUrl).href,
  };
  return Object.keys(isRight).filter((field) => !isRight[field]);
}

/** A page with every class and id replaced by a name that says nothing. */
export function renamed(html: string): string {
  const $ = loadPage(html);
  const names = new Map();
  const rename = (name: string) => names.get(name) ?? names.set(name, `x${names.size + 100}q`).get(name);
  for (const { attribs } of $('[class], [id]')) {
    for (const key of ['class', 'id']) if (attribs[key]) attribs[key] = attribs[key].replace(/\S+/g, rename);
  }
  return $.html();
}

/** The fields of a paper's page that are not as expected, whether wrong or missing. */
export function missedFields(record, expected): string[] {
  const same = (field) =>
    JSON.stringify([record?.[field] ?? []].flat()) === JSON.stringify([expected[field] ?? []].flat());
  const missed = ['title', 'authors', 'year', 'doi', 'venue', 'keywords'].filter((field) => !same(field));
  return (record?.abstract ?? '').startsWith(expected.abstractStart ?? '') ? missed : [...missed, 'abstract'];
}

/** A paper's page counts as right when these are. */
export const CORE_FIELDS = ['title', 'authors', 'year', 'doi'];
