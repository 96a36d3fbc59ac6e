import { beforeEach } from 'vitest';
import { scratchFolder } from './scratch.ts';

// The home keeps each site's pace and budget, which no test may inherit from another.
beforeEach(() => {
  process.env.SIKU_HOME = scratchFolder();
});
