import { useEffect, useState } from 'preact/hooks';
import { SikuError } from '../../../errors.ts';
import { type Message, say } from '../../../words/message.ts';
import { address } from './address.ts';
import { createStore } from './preferences.ts';

export class ApiError extends SikuError {
  /** For a malformed query, where the fault is. */
  readonly position: number | undefined;

  constructor(said: Message | string, status?: number, position?: number) {
    super(said, { status });
    this.position = position;
  }
}

/** `path` is what follows `/api`. */
export async function request(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(`/api${path}`, init).catch(() => {
    throw new ApiError(say('serverUnreachable'));
  });
  if (response.ok) return response;
  const { said, position } = await response.json().catch(() => ({ said: response.statusText }));
  throw new ApiError(said, response.status, position);
}

/** Sends JSON, or a form's files. */
export async function send<Reply>(path: string, body: object = {}, method = 'POST'): Promise<Reply> {
  const json = { headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  return (await request(path, { method, ...(body instanceof FormData ? { body } : json) })).json();
}

const libraryVersion = createStore(0);

/** Makes every `useApi` on the page ask again. */
export function refresh(): void {
  libraryVersion.set(libraryVersion.get() + 1);
}

export interface Loaded<Reply> {
  /** While `loading`, the reply to the path before, so that the page does not blink. */
  data?: Reply;
  error?: ApiError;
  loading: boolean;
}

/** The JSON at `path`, kept fresh while jobs change the library. With no path, nothing is asked. */
export function useApi<Reply>(path: string | undefined): Loaded<Reply> {
  const [state, setState] = useState<{ path?: string; version?: number; data?: Reply; error?: ApiError }>({});
  const latest = libraryVersion.use();
  // A refresh waits for the reply in flight: one that is slower than the refreshes would otherwise never arrive.
  const stale = state.path !== path || state.version !== latest;
  useEffect(() => {
    if (path === undefined || !stale) return;
    const abort = new AbortController();
    const version = libraryVersion.get();
    request(path, { signal: abort.signal })
      .then(async (response) => ({ data: (await response.json()) as Reply }))
      .catch((error: ApiError) => ({ error }))
      .then((outcome) => abort.signal.aborted || setState({ path, version, ...outcome }));
    return () => abort.abort();
  }, [path, stale, state]);
  if (path === undefined) return { loading: false };
  const loading = state.path !== path;
  return { data: state.data, error: loading ? undefined : state.error, loading };
}

/** For a button that changes something: `act` runs the work, one at a time, and keeps its failure for `<Problem>`. */
export function useAction(): { act(work: () => Promise<unknown>): Promise<void>; busy: boolean; error?: ApiError } {
  const [state, setState] = useState<{ busy: boolean; error?: ApiError; at?: URL }>({ busy: false });
  async function act(work: () => Promise<unknown>): Promise<void> {
    if (state.busy) return;
    setState({ busy: true });
    try {
      await work();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error: error as ApiError, at: address.get() });
    }
  }
  // A failure belongs to the view that it happened in.
  return { act, busy: state.busy, error: state.at === address.get() ? state.error : undefined };
}
