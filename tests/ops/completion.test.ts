import { spawnSync } from 'node:child_process';
import { expect } from 'vitest';
import { MAIN } from '../support/cli.ts';
import { unless } from '../support/unless.ts';

const SIKU = 'siku() { "$NODE" "$MAIN" "$@"; }';
// The login shell is another, which is what yargs would go by.
const env = { ...process.env, NODE: process.execPath, MAIN, SHELL: '/bin/fish' };
const inShell = (shell, ...args) => spawnSync(shell, args, { env, encoding: 'utf8' });
const lacks = (shell, probe) => process.platform === 'win32' || inShell(shell, '-c', probe).status !== 0;

unless(lacks('bash', 'type mapfile'), 'bash is not installed')('bash completes commands, actions and options', () => {
  const script = `${SIKU}; source <(siku completion bash)
    offer() { COMP_WORDS=(siku "$@"); COMP_CWORD=$#; _siku_yargs_completions; echo "\${COMPREPLY[*]}"; }
    offer cra; offer db ''; offer db backup --fo`;
  expect(inShell('bash', '-c', script).stdout).toBe('crawl\nbackup copy\n--force\n');
});

unless(lacks('zsh', 'true'), 'zsh is not installed')('zsh is offered each word with its description', () => {
  const script = `${SIKU}; compdef() {}; _describe() { print -l $reply }; source <(siku completion zsh)
    words=(siku db ''); CURRENT=3; _siku_yargs_completions`;
  expect(inShell('zsh', '-fc', script).stdout).toMatch(/^backup:Save .*\ncopy:Copy .*\n$/);
});

unless(inShell('pwsh', '-Version').status !== 0, 'PowerShell is not installed')(
  'PowerShell completes actions and options',
  () => {
    const script = `function siku { & $env:NODE $env:MAIN @args }
    siku completion powershell | Out-String | Invoke-Expression
    'siku db ', 'siku db backup --fo' | ForEach-Object { (TabExpansion2 $_ $_.Length).CompletionMatches.CompletionText }`;
    const { stdout } = inShell('pwsh', '-NoProfile', '-Command', script);
    expect(stdout.trim().split(/\s+/)).toEqual(['backup', 'copy', '--force']);
  },
);
