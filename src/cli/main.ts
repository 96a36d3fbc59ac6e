#!/usr/bin/env node
import { existsSync, readFileSync } from 'node:fs';
import { HELP_WIDTHS, helpFile } from './built-help.ts';

const FULL_DISK = ['ENOSPC', 'EDQUOT', 'EFBIG'];
const args = process.argv.slice(2);
const columns = process.stdout.columns || 100;
const width = HELP_WIDTHS.find((one) => one <= columns) ?? columns;

async function report(error: unknown): Promise<void> {
  const [{ inspect }, { InputError, SikuError, withoutPasswords }, { EXIT }, { tell }] = await Promise.all([
    import('node:util'),
    import('../errors.ts'),
    import('./command.ts'),
    import('./output/terminal.ts'),
  ]);
  const { code = '', path } = Object(error) as NodeJS.ErrnoException;
  const unexpected = FULL_DISK.includes(code)
    ? `Cannot write${path ? ` ${path}` : ''}: the disk is full, or the file too large for it (${code}).`
    : `This is a fault in Siku; please report it.\n${inspect(error)}`;
  const text = error instanceof SikuError ? error.message : unexpected;
  // An argument that is echoed back may be a URL with a password.
  tell(`siku: ${withoutPasswords(text)}`);
  process.exitCode = error instanceof InputError ? EXIT.usage : EXIT.failed;
}

// `siku export | head` closes the pipe early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') process.exit();
  void report(error).then(() => process.exit());
});
// A terminal that was closed, or a log on a full disk, must not end a command in mid-step.
process.stderr.on('error', () => {});

if (args.join(' ') === '--help' && existsSync(helpFile(width))) process.stdout.write(readFileSync(helpFile(width)));
else {
  try {
    const { createParser } = await import('./parser.ts');
    await (await createParser(args, width)).parseAsync();
  } catch (error) {
    await report(error);
  }
}
