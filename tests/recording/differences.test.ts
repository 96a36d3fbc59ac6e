import { expect, test } from 'vitest';
import { isRetrimmed } from '../../src/recording/replay/differences.ts';

const BODY = 'The tide came in at noon.\nIt went out again at six.';

test.each([
  ['lost a caption', true, `${BODY}\nPhoto: the pier`, BODY],
  ['gained a heading', true, BODY, `Tides\n${BODY}`],
  ['has another word', false, BODY, BODY.replace('six', 'ten')],
  ['lost most of itself', false, `${BODY}\n${BODY.toUpperCase()}\nThe end`, BODY],
  ['is gone', false, BODY, undefined],
])('a text that %s is only trimmed anew: %s', (_, expected, recorded, replayed) =>
  expect(isRetrimmed({ field: 'text', recorded, replayed })).toBe(expected),
);
