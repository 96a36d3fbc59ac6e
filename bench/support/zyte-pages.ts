import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { sharedPath } from '../../tests/support/shared.ts';

const RUN_WORDS = 4;

/** The pages of Zyte's article benchmark. Those chosen by a hash of the name were set aside for a first score. */
export function zytePages() {
  const truth = JSON.parse(readFileSync(sharedPath('articles/benchmark/truth.json'), 'utf8'));
  return Object.entries(truth).map(([name, { url, text }]) => ({
    name,
    url,
    text,
    isHeldOut: createHash('sha1').update(name).digest().readUInt32BE() % 3 === 0,
    bytes: () => gunzipSync(readFileSync(sharedPath('articles/benchmark', `${name}.html.gz`))),
  }));
}

function runsOf(text) {
  const words = text.match(/[\p{L}\p{N}_]+/gu) ?? [];
  const counts = new Map();
  for (let at = 0; at < Math.max(Math.min(1, words.length), words.length - RUN_WORDS + 1); at++) {
    const run = words.slice(at, at + RUN_WORDS).join(' ');
    counts.set(run, (counts.get(run) ?? 0) + 1);
  }
  return counts;
}

const sum = (numbers) => [...numbers].reduce((total, one) => total + one, 0);

/** The benchmark's own score, over runs of four words. A page with no text has no precision. */
export function scoreOf(pages) {
  const shares = pages.map(({ text, found }) => {
    const [right, given] = [runsOf(text), runsOf(found)];
    const common = sum([...given].map(([run, count]) => Math.min(count, right.get(run) ?? 0)));
    return [common / sum(given.values()), common / sum(right.values())];
  });
  const [precision, recall] = [0, 1].map((at) => {
    const known = shares.map((pair) => pair[at]).filter((share) => !Number.isNaN(share));
    return sum(known) / known.length;
  });
  return { precision, recall, f1: (2 * precision * recall) / (precision + recall) };
}
