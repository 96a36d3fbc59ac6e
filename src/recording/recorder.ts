import { join } from 'node:path';
import pLimit from 'p-limit';
import type { SourceSettings } from '../access/settings.ts';
import type { DetailChoice, Extract, Recording, RecordingListener, Transport } from '../access/transport.ts';
import type { Config } from '../config/schema.ts';
import { SikuError } from '../errors.ts';
import type { PaperRecord } from '../paper/record.ts';
import { Scrubber, secretsOf } from '../scrub/scrubber.ts';
import type { Secrets } from '../scrub/secrets.ts';
import { say } from '../words/message.ts';
import { Extracts, lineOf, RECORDS_FILE, type RecordLine, recordsText } from './extracts.ts';
import { writeTexts } from './folder.ts';
import { harText } from './har/har.ts';
import {
  FORMAT,
  MANIFEST_FILE,
  type Manifest,
  manifestText,
  type Outcome,
  type PackedRequest,
  type SourceNotes,
} from './manifest.ts';
import { SourceTraffic } from './source-traffic.ts';

/** Half of what a HAR may be, which leaves room for escapes and headers. */
const MAX_BYTES = 100_000_000;
const LEAST_SAVE_GAP_MS = 2_000;
/** Each save scrubs everything anew, so saves grow rarer, to take no more than a tenth of the time. */
const GAP_PER_SAVE_TIME = 10;

/** A paper's address and free-form data are not public as its record is. */
const scrubbedLine = (scrubber: Scrubber, line: RecordLine): RecordLine => ({
  ...scrubber.data(line, scrubber.yieldsPapers),
  ...scrubber.data({ url: line.url, data: line.data }),
});

/** Makes a recording. The folder only ever holds whole, scrubbed files, marked as unfinished until the run ends. */
export class Recorder implements Recording {
  readonly #folder: string;
  readonly #packed: PackedRequest;
  readonly #config: Config;
  readonly #secrets: Secrets;
  readonly #recordedAt = new Date().toISOString();
  readonly #traffic = new Map<string, SourceTraffic>();
  readonly #searches = new Map<string, SourceNotes['searches']>();
  readonly #extracts = new Extracts();
  /** Papers that this run, not the library, has made whole. */
  readonly #wholePapers = new Set<string>();
  readonly #isFetched = new Map<string, boolean>();
  readonly #exported = new Set<string>();
  readonly #failure = new AbortController();
  readonly #inOrder = pLimit(1);
  #bytes = 0;
  #saveGapMs = LEAST_SAVE_GAP_MS;
  #timer: NodeJS.Timeout | undefined;
  #isOver = false;

  readonly transport: Transport = {
    attach: (name, tab) => this.#trafficOf(name).attach(tab),
    exchange: (name, request, send) => this.#trafficOf(name).exchange(request, send),
  };

  readonly listener: RecordingListener = {
    extracted: (extract) => this.#keep(extract),
    sourceOpened: (settings) => this.#trafficOf(settings.source.name, settings),
    searchesPlanned: (name, wanted, asked) =>
      this.#searches.set(name, [...(this.#searches.get(name) ?? []), { wanted, asked }]),
    detailTried: (key) => this.#isFetched.set(key, true),
    exportTried: (key) => {
      this.#isFetched.set(key, true);
      this.#exported.add(key);
    },
    handedOff: (name, isHandedOff) => {
      this.#trafficOf(name).isHandedOff = isHandedOff;
    },
    wallPassed: (name) => this.#trafficOf(name).wallsPassed++,
  };

  constructor(folder: string, packed: PackedRequest, config: Config) {
    this.#folder = folder;
    this.#packed = packed;
    this.#config = config;
    this.#secrets = secretsOf(config);
  }

  /** Aborts when the recording cannot go on. */
  get signal(): AbortSignal {
    return this.#failure.signal;
  }

  /** Whether the run got as far as a source. One that was refused at once leaves no folder. */
  get hasBegun(): boolean {
    return this.#traffic.size > 0;
  }

  readonly #fail = (error: unknown): void => this.#failure.abort(error);

  readonly #grow = (bytes: number): void => {
    this.#bytes += bytes;
    if (this.#bytes > MAX_BYTES) this.#fail(new SikuError(say('recordingTooLarge', { limit: MAX_BYTES / 1_000_000 })));
    this.#timer ??= setTimeout(() => this.#checkpoint().catch(this.#fail), this.#saveGapMs).unref();
  };

  #trafficOf(name: string, settings?: SourceSettings): SourceTraffic {
    const traffic =
      this.#traffic.get(name) ?? new SourceTraffic(new Scrubber(this.#secrets, settings), this.#grow, this.#fail);
    this.#traffic.set(name, traffic);
    return traffic;
  }

  #keep(extract: Extract): void {
    const { source, fields, paper } = extract;
    this.#extracts.keep(extract);
    this.#grow(0);
    if (!paper) return;
    const { id, url: _url, data: _data, ...record } = fields as PaperRecord & Record<'id' | 'url' | 'data', string>;
    this.#trafficOf(source).scrubber.notePaper({ id, record });
    if (paper.isWhole) this.#wholePapers.add(paper.subject);
  }

  wantsDetail({ key, subject, needsDetail }: DetailChoice): boolean {
    const wants = needsDetail || !this.#wholePapers.has(subject);
    if (!wants && !this.#isFetched.has(key)) this.#isFetched.set(key, false);
    return wants;
  }

  async #checkpoint(): Promise<void> {
    // What arrives during this save needs another.
    this.#timer = undefined;
    const startedMs = performance.now();
    if (!this.#isOver) await this.#save();
    this.#saveGapMs = Math.max(LEAST_SAVE_GAP_MS, GAP_PER_SAVE_TIME * (performance.now() - startedMs));
  }

  /** With an outcome, the recording is finished. Gives the number of records. */
  async close(outcome?: Outcome): Promise<number> {
    this.#isOver = true;
    await Promise.all([...this.#traffic.values()].map((traffic) => traffic.settle()));
    await this.#save(outcome);
    return this.#extracts.all.length;
  }

  #save(outcome?: Outcome): Promise<void> {
    return this.#inOrder(() =>
      writeTexts(this.#files(outcome).map(([name, text]) => [join(this.#folder, name), text])),
    );
  }

  /** All in one go, so that every file is scrubbed of the same secrets. The manifest vouches for the rest, so it is last. */
  #files(outcome?: Outcome): [name: string, text: string][] {
    const general = new Scrubber(this.#secrets);
    const extracts = this.#extracts.all;
    const scrubberOf = (name: string): Scrubber => this.#traffic.get(name)?.scrubber ?? general;
    const lines = extracts.map((extract) => scrubbedLine(scrubberOf(extract.source), lineOf(extract)));
    const hars: [string, string][] = [];
    const sources: Record<string, SourceNotes> = {};
    for (const [name, { scrubber, scrubbed, wallsPassed }] of this.#traffic) {
      const keysWhere = (holds: (key: string) => boolean): string[] =>
        extracts.flatMap(({ source, key }) =>
          source === name && holds(key) ? scrubber.text(key, scrubber.yieldsPapers) : [],
        );
      const har = `${general.text(name).replace(/[^\p{L}\p{N}_-]/gu, '-')}.har`;
      hars.push([har, harText(scrubbed, outcome ? undefined : 'Unfinished: the run had not ended.')]);
      sources[general.text(name)] = {
        har,
        hosts: scrubber.recordedHosts,
        selectors: general.data(this.#config.sources?.[name]?.selectors ?? {}),
        searches: general.data(this.#searches.get(name) ?? []),
        wallsPassed,
        fetched: keysWhere((key) => this.#isFetched.get(key) === true),
        spared: keysWhere((key) => this.#isFetched.get(key) === false),
        exported: this.#exported.size > 0 ? keysWhere((key) => this.#exported.has(key)) : undefined,
      };
    }
    const { kind, request, recipes } = this.#packed;
    const manifest: Manifest = {
      format: FORMAT,
      kind,
      finished: outcome !== undefined,
      recordedAt: this.#recordedAt,
      request: general.data(request),
      recipes: Object.fromEntries(recipes.map(({ name, original }) => [name, original && general.text(original)])),
      outcome,
      sources,
    };
    return [
      ...hars,
      ...recipes.map(({ name, text }): [string, string] => [name, general.text(text)]),
      [RECORDS_FILE, recordsText(lines)],
      [MANIFEST_FILE, manifestText(manifest)],
    ];
  }
}
