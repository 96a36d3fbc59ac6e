import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { binOf, ROOT, runNode } from './run.mjs';

// Commands and migrations are found by listing their folders, so a file that was deleted must not linger.
rmSync(join(ROOT, 'dist'), { recursive: true, force: true });
runNode([binOf('typescript', 'tsc')]);
runNode([binOf('vite'), 'build', '--logLevel', 'warn']);
runNode([binOf('vite'), 'build', '--logLevel', 'warn', '--config', 'src/web/page/insights/report/vite.config.ts']);

chmodSync(join(ROOT, 'dist/src/cli/main.js'), 0o755);
writeFileSync(join(ROOT, 'dist/built'), '');
