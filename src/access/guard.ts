import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type LookupFunction, type Socket } from 'node:net';
import ipaddr from 'ipaddr.js';
import { SkipItemError } from '../errors.ts';
import { say } from '../words/message.ts';

export type Resolver = (hostname: string) => Promise<string[]>;

export class PrivateAddressError extends SkipItemError {}

const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
/** Tunnelling clients answer every name with an address from this range, which no network uses. */
const TUNNEL_STAND_INS = ipaddr.parseCIDR('198.18.0.0/15');

const systemResolver: Resolver = async (hostname) =>
  (await lookup(hostname, { all: true })).map(({ address }) => address);

function isPublic(text: string, isFromName: boolean): boolean {
  const address = ipaddr.process(text);
  if (address.kind() === 'ipv4')
    return address.range() === 'unicast' || (isFromName && address.match(TUNNEL_STAND_INS));
  if (address.match(NAT64)) return isPublic(address.toByteArray().slice(12).join('.'), false);
  return address.range() === 'unicast' && address.match(GLOBAL_IPV6);
}

const bareName = (hostname: string): string => hostname.toLowerCase().replace(/^\[|\]$|\.$/g, '');

/**
 * Decides where a crawl may connect. Callers connect to the addresses that it gives and never resolve a name again,
 * so a name cannot pass the check with one address and then lead to another.
 */
export class AddressGuard {
  readonly #resolver: Resolver;
  readonly #onRefusal: (hostname: string) => void;
  /** The private addresses that the user's own hosts had when the crawl began. */
  readonly #trusted = new Map<string, string[]>();
  readonly #refused = new Set<string>();

  constructor({
    resolver = systemResolver,
    onRefusal = () => {},
  }: { resolver?: Resolver; onRefusal?(hostname: string): void } = {}) {
    this.#resolver = resolver;
    this.#onRefusal = onRefusal;
  }

  async #resolve(name: string): Promise<{ all: string[]; open: string[] }> {
    const isName = !ipaddr.isValid(name);
    const isLocal = /(^|\.)localhost$/.test(name);
    const all = isLocal
      ? ['127.0.0.1', '::1']
      : isName
        ? await this.#resolver(name)
        : [ipaddr.process(name).toString()];
    return { all, open: all.filter((address) => isPublic(address, isName)) };
  }

  /** Lets a host that the user named be reached although it is private. One that is public now gains nothing. */
  async trust(hostname: string): Promise<void> {
    const name = bareName(hostname);
    // A name that does not resolve fails later, with the request that needs it.
    const found = await this.#resolve(name).catch(() => undefined);
    if (found?.open.length === 0) this.#trusted.set(name, found.all);
  }

  async addressesOf(hostname: string): Promise<string[]> {
    const name = bareName(hostname);
    const addresses = this.#trusted.get(name) ?? (await this.#resolve(name)).open;
    if (addresses.length > 0) return addresses;
    if (!this.#refused.has(name)) this.#onRefusal(name);
    this.#refused.add(name);
    throw new PrivateAddressError(say('privateAddress', { host: name }));
  }

  hasRefused(hostname: string): boolean {
    return this.#refused.has(bareName(hostname));
  }

  /** Options for `net.connect` that reach only what is allowed. */
  async connection(hostname: string): Promise<{ host: string; autoSelectFamily: true; lookup: LookupFunction }> {
    const addresses = (await this.addressesOf(hostname)).map((address) => ({
      address,
      family: address.includes(':') ? 6 : 4,
    }));
    return {
      host: bareName(hostname),
      autoSelectFamily: true,
      lookup: (_name, _options, done) => done(null, addresses),
    };
  }
}

// SOCKS 5, RFC 1928.
const VERSION = 5;
const CONNECT = 1;
const ADDRESS_TYPES = { ipv4: 1, name: 3 };
const NO_AUTHENTICATION = Buffer.from([VERSION, 0]);
const reply = (code: number): Buffer => Buffer.from([VERSION, code, 0, ADDRESS_TYPES.ipv4, 0, 0, 0, 0, 0, 0]);
const [GRANTED, UNREACHABLE] = [reply(0), reply(4)];

export interface GuardProxy {
  url: string;
  close(): void;
}

async function take(socket: Socket, length: number): Promise<Buffer> {
  for (;;) {
    const bytes: Buffer | null = length === 0 ? Buffer.alloc(0) : socket.read(length);
    if (bytes) return bytes;
    await once(socket, 'readable');
  }
}

async function readTarget(client: Socket): Promise<{ hostname: string; port: number }> {
  const [version, methods = 0] = await take(client, 2);
  if (version !== VERSION) throw new Error('not SOCKS 5');
  await take(client, methods);
  client.write(NO_AUTHENTICATION);
  const [, command, , type] = await take(client, 4);
  if (command !== CONNECT) throw new Error('not a connection');
  const isName = type === ADDRESS_TYPES.name;
  const bytes = await take(client, isName ? (await take(client, 1)).readUInt8() : type === ADDRESS_TYPES.ipv4 ? 4 : 16);
  const hostname = isName ? bytes.toString() : ipaddr.fromByteArray([...bytes]).toString();
  return { hostname, port: (await take(client, 2)).readUInt16BE() };
}

/**
 * A proxy on loopback that makes every connection of a browser context, and only those that the guard allows.
 * That covers redirects, workers and WebSockets, and unlike `route()` it leaves the browser's cache on.
 * The guard first learns to trust `ownHosts`.
 */
export async function startGuardProxy(guard: AddressGuard, ownHosts: string[]): Promise<GuardProxy> {
  await Promise.all(ownHosts.map((host) => guard.trust(host)));
  const sockets = new Set<Socket>();
  const keep = (socket: Socket): Socket => {
    sockets.add(socket);
    return socket.on('error', () => {}).on('close', () => sockets.delete(socket));
  };
  const relay = async (client: Socket): Promise<void> => {
    const { hostname, port } = await readTarget(client);
    const options = await guard.connection(hostname);
    if (!client.writable) return void client.destroy();
    const remote = keep(connect({ ...options, port, noDelay: true }));
    client.on('close', () => remote.destroy());
    await once(remote, 'connect');
    client.write(GRANTED);
    // A connection that broke must not look like one that ended with the whole page.
    remote.on('error', () => client.resetAndDestroy());
    client.pipe(remote).pipe(client);
  };
  const server = createServer({ noDelay: true }, (client) => relay(keep(client)).catch(() => client.end(UNREACHABLE)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `socks5://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close(): void {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
