import { notice } from '../access/context.ts';
import { InputError, SikuError } from '../errors.ts';
import type { RunOptions } from '../run/context.ts';
import { say } from '../words/message.ts';
import { claimFolder } from './folder.ts';
import { outcomeSchema, packRequest } from './manifest.ts';
import { Recorder } from './recorder.ts';
import { Player } from './replay/player.ts';

export interface RecordedRun {
  /** The folder to record into, or to replay. With neither, the run is an ordinary one. */
  record?: string;
  replay?: string;
  /** Which of the replayers runs `request` again, for `verify`. */
  kind: string;
  request: object;
  options: RunOptions;
}

type Work<Result> = (options: RunOptions) => Promise<Result>;

async function recordInto<Result>(
  folder: string,
  { kind, request, options }: RecordedRun,
  work: Work<Result>,
): Promise<Result> {
  const recording = new Recorder(folder, await packRequest(folder, kind, request), options.config ?? {});
  const giveBack = await claimFolder(folder);
  const signal = AbortSignal.any([recording.signal, ...(options.signal ? [options.signal] : [])]);
  const result = await work({ ...options, recording, signal }).catch(async (error: unknown) => {
    await (recording.hasBegun ? recording.close() : giveBack()).catch(() => {});
    throw error;
  });
  const records = await recording.close(signal.aborted ? undefined : outcomeSchema.parse(result));
  recording.signal.throwIfAborted();
  options.onEvent?.(
    notice(signal.aborted ? say('recordingStopped', { folder }) : say('recordingMade', { records, folder })),
  );
  return result;
}

/** Opens a recording for a run with these options, or refuses. */
export async function playerFor(folder: string, { controls, onEvent }: RunOptions, kind?: string): Promise<Player> {
  if (controls?.connect !== undefined)
    throw new InputError(
      'A replay cuts the browser off from the network, which --connect cannot do to your own Chrome.',
    );
  const player = await Player.open(folder, kind);
  if (!player.manifest.finished) onEvent?.(notice(say('recordingUnfinished', { folder })));
  return player;
}

async function replayFrom<Result extends { state: string }>(
  folder: string,
  { kind, options }: RecordedRun,
  work: Work<Result>,
): Promise<Result> {
  const recording = await playerFor(folder, options, kind);
  const result = await work({ ...options, recording });
  const [lack] = recording.transport.lacks;
  // Pages ask for much that they do not need, so what is lacking counts only where the result shows it.
  if (lack && result.state === 'done' && recording.differences.length > 0)
    throw new SikuError(say('replayNotWhole', { request: lack }));
  return result;
}

/** Runs `work` with options that record it, replay it, or do neither. */
export async function withRecording<Result extends { state: string }>(
  run: RecordedRun,
  work: Work<Result>,
): Promise<Result> {
  const { record, replay, options } = run;
  if (record !== undefined && replay !== undefined) throw new InputError('Give --record or --replay, not both.');
  if (record !== undefined) return recordInto(record, run, work);
  return replay === undefined ? work(options) : replayFrom(replay, run, work);
}
