import { expect, test } from 'vitest';
import { z } from 'zod';
import { schemaFault } from '../../src/formats/schema-fault.ts';
import { word } from '../../src/words/message.ts';

test.each([
  [z.int(), 1.5, 'expected a whole number', '应为整数'],
  [z.int().positive(), 0, 'expected at least 1', '不能小于 1'],
  [z.string().max(2), 'abc', 'expected a length of at most 2', '长度不能超过 2'],
  [z.enum(['a', 'b']), 'c', 'expected one of a, b', '可选的值为 a、b'],
  [z.union([z.int(), z.literal('all')]), 'x', 'expected a number, or expected all', '应为数字，或者应为 all'],
  [z.strictObject({}), { url: 1 }, 'Siku does not know url', '无法识别 url'],
  [z.string().regex(/^\d+$/), 'x', 'the value has the wrong form', '格式不对'],
])('a fault names its field, in both languages: %#', (schema, value, en, zh) => {
  const said = schemaFault(z.object({ field: schema }).safeParse({ field: value }).error.issues[0]);
  expect([word(said), word(said, 'zh')]).toEqual([`field: ${en}`, `field：${zh}`]);
});
