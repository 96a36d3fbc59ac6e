import { readFile } from 'node:fs/promises';
import type { Socket } from 'node:net';

const TABLES = ['/proc/net/tcp', '/proc/net/tcp6'];
const verdicts = new WeakMap<Socket, Promise<boolean>>();

const hexOf = (port = 0): string => port.toString(16).toUpperCase().padStart(4, '0');

async function lookUp({ remotePort, localPort }: Socket): Promise<boolean> {
  const tables = await Promise.all(TABLES.map((path) => readFile(path, 'utf8').catch(() => '')));
  const callersEnd = new RegExp(`:${hexOf(remotePort)} \\w+:${hexOf(localPort)} (?:\\S+ +){4}(\\d+) +\\d+ (\\d+)`, 'g');
  // An end that is already closed has no inode, and reads as root's whoever had it.
  return [...tables.join('\n').matchAll(callersEnd)].some(
    ([, owner, inode]) => inode === '0' || ![0, process.getuid?.()].includes(Number(owner)),
  );
}

/** Whether a loopback connection comes from an account other than this one or root. Only Linux tells. */
export function isOtherAccount(socket: Socket): Promise<boolean> {
  const verdict = verdicts.get(socket) ?? lookUp(socket);
  verdicts.set(socket, verdict);
  return verdict;
}
