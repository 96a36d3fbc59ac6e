import { describe, test } from 'vitest';
import { hasShared, NO_SHARED } from './shared.ts';

/** Gives `define`, unless this machine lacks something. Then the test or group is skipped, and `npm test` says why. */
export const unless = (isLacking, reason, define = test) =>
  isLacking ? (name) => test(name, ({ skip }) => skip(reason)) : define;

export const describeShared = unless(!hasShared, NO_SHARED, describe);
