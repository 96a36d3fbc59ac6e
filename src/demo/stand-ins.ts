import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { InputError, messageOf } from '../errors.ts';
import { chaoxingSite } from './chaoxing/site.ts';
import { cnkiSite } from './cnki/site.ts';
import { cqvipSite } from './cqvip/site.ts';
import { checkFault, type Fault, type FaultKind, type FaultsBySite } from './engine/faults.ts';
import type { LoggedRequest, Site } from './engine/site.ts';
import { demoPapers } from './papers/fictitious.ts';
import { papersFromRecords, type StandInRecord } from './papers/from-record.ts';
import { SITE_NAMES, type SiteName } from './papers/paper.ts';
import { wanfangSite } from './wanfang/site.ts';

export { type Fault, parseFaults } from './engine/faults.ts';
export { INSTITUTION, PASS_BUTTON } from './engine/layout.ts';
export { DEMO_KEYWORD, demoPapers } from './papers/fictitious.ts';
export { SITE_NAMES, type SiteName } from './papers/paper.ts';
export { readStandInRecords } from './papers/read-records.ts';

type BySite = Partial<Record<SiteName, number>>;

export interface StandInOptions {
  /** Replaces all the fictitious papers. */
  records?: readonly StandInRecord[];
  /** The most rows that one search yields. Without it, CNKI and Wanfang stop at 6,000. */
  cap?: number | BySite;
  latencyMs?: number | BySite;
  /** Free ports are chosen for the sites left out. */
  ports?: BySite;
  faults?: FaultsBySite;
}

/** Changes and watches one stand-in while it runs. */
export interface SiteControl {
  /** With the proxy's path, while that fault is on. */
  readonly url: string;
  /** Every request, oldest first. */
  readonly log: readonly LoggedRequest[];
  clearLog(): void;
  addFault(fault: Fault): void;
  /** Switches off the faults of one kind, or all. */
  clearFaults(kind?: FaultKind): void;
  /** Voids every detail link issued so far. */
  expireLinks(): void;
  /** Each takes the place of any record with its id. One that names another source is left out. */
  addRecords(records: readonly StandInRecord[]): void;
  replaceRecords(records: readonly StandInRecord[]): void;
}

export interface StandIns {
  urls: Record<SiteName, string>;
  sites: Record<SiteName, SiteControl>;
  close(): Promise<void>;
}

const BUILDERS: Record<SiteName, () => Site> = {
  cnki: cnkiSite,
  wanfang: wanfangSite,
  cqvip: cqvipSite,
  chaoxing: chaoxingSite,
};

function settingFor(
  name: SiteName,
  setting: number | BySite | undefined,
  label: string,
  least: number,
): number | undefined {
  const value = typeof setting === 'object' ? setting[name] : setting;
  if (value === undefined || (Number.isInteger(value) && value >= least)) return value;
  throw new InputError(`The stand-ins' ${label} must be a whole number of at least ${least}, not ${value}.`);
}

/** Serves a stand-in on loopback. */
async function listen(site: Site, port: number): Promise<Server> {
  const respond = getRequestListener(site.app.fetch, { overrideGlobalObjects: false });
  const server = createServer((incoming, outgoing) => {
    const { prefix } = site;
    const path = incoming.url ?? '';
    if (!path.startsWith(prefix)) return void outgoing.writeHead(404).end('This address is outside the campus proxy.');
    incoming.url = path.slice(prefix.length).replace(/^\/?/, '/');
    void respond(incoming, outgoing);
  });
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    throw new InputError(`The ${site.name} stand-in cannot listen on port ${port}: ${messageOf(error)}.`);
  }
  return server;
}

function controlOf(site: Site, server: Server): SiteControl {
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    get url() {
      return origin + site.prefix;
    },
    log: site.log,
    clearLog: () => void site.log.splice(0),
    addFault: (fault) => site.faults.add(checkFault(site.name, fault)),
    clearFaults: (kind) => site.faults.clear(kind),
    expireLinks: () => site.links.expireAll(),
    addRecords: (records) => site.catalogue.add(papersFromRecords(records, undefined, [site.name])),
    replaceRecords: (records) => {
      const papers = papersFromRecords(records, undefined, [site.name]);
      site.catalogue.clear();
      site.catalogue.add(papers);
    },
  };
}

/**
 * Starts four loopback sites that behave as CNKI, Wanfang, CQVIP and Chaoxing do.
 * @example
 * const standIns = await startStandIns({ cap: 40, faults: parseFaults(['wanfang:429=3']) });
 * standIns.sites.cnki.addFault({ kind: 'challenge', after: 5 });
 * await standIns.close();
 */
export async function startStandIns(options: StandInOptions = {}): Promise<StandIns> {
  const papers = options.records
    ? papersFromRecords(options.records)
    : demoPapers().flatMap(({ copies }) => Object.values(copies));
  const servers: Server[] = [];
  const close = async (): Promise<void> => {
    await Promise.all(servers.map((server) => new Promise((closed) => server.close(closed).closeAllConnections())));
  };
  const standIns = { urls: {}, sites: {}, close } as StandIns;
  try {
    for (const name of SITE_NAMES) {
      const site = BUILDERS[name]();
      site.catalogue.add(papers);
      site.cap = settingFor(name, options.cap, 'cap', 1) ?? site.cap;
      site.latencyMs = settingFor(name, options.latencyMs, 'latency', 0) ?? 0;
      const server = await listen(site, options.ports?.[name] ?? 0);
      servers.push(server);
      const control = controlOf(site, server);
      for (const fault of options.faults?.[name] ?? []) control.addFault(fault);
      standIns.sites[name] = control;
      standIns.urls[name] = control.url;
    }
  } catch (error) {
    await close();
    throw error;
  }
  return standIns;
}
