#!/usr/bin/env node
import { inspect } from 'node:util';
import { InputError, SikuError, withoutPasswords } from '../errors.ts';
import { type Message, say } from '../words/message.ts';
import { EXIT } from './command.ts';
import { tell, worded } from './output/terminal.ts';
import { createParser } from './parser.ts';

const FULL_DISK = ['ENOSPC', 'EDQUOT', 'EFBIG'];

function causeOf(error: unknown): Message | string {
  if (error instanceof SikuError) return error.said;
  const { code = '', path } = Object(error) as NodeJS.ErrnoException;
  if (FULL_DISK.includes(code)) return say('diskIsFull', { path: path ? ` ${path}` : '', code });
  return `This is a fault in Siku; please report it.\n${inspect(error)}`;
}

function report(error: unknown): void {
  // An argument that is echoed back may be a URL with a password.
  tell(`siku: ${withoutPasswords(worded(causeOf(error)))}`);
  process.exitCode = error instanceof InputError ? EXIT.usage : EXIT.failed;
}

// `siku export | head` closes the pipe early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') report(error);
  process.exit();
});

// A terminal that was closed, or a log on a full disk, must not end a command in mid-step.
process.stderr.on('error', () => {});

try {
  await (await createParser(process.argv.slice(2))).parseAsync();
} catch (error) {
  report(error);
}
