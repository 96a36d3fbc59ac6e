import type { Generated } from 'kysely';

/** `partial`: some source did not complete. `failed`: the check itself broke off. */
export type CheckState = 'running' | 'complete' | 'partial' | 'failed';

/** Times are ISO 8601 text in UTC, but for the `_ms` columns, which count from 1970. */
export interface WatchTables {
  watches: {
    id: Generated<number>;
    /** Names its feed and its messages, in any library. */
    uuid: string;
    query: string;
    /** JSON of the crawl that each check runs. */
    request: string;
    schedule: string;
    /** It may hold a secret. */
    webhook: string | null;
    added_at: string;
  };
  watch_checks: {
    id: Generated<number>;
    watch_id: number;
    run_id: number | null;
    state: CheckState;
    error: string | null;
    /** JSON of the message that `error` gives in English. So is `send_error_said`. */
    error_said: string | null;
    /** JSON: how each source ended. */
    sources: string;
    papers: number;
    started_at: string;
    finished_at: string | null;
    owner: string | null;
    heartbeat_ms: number;
    /** Its messages to the webhook. `send_at_ms` is null once none is left to send. */
    messages_sent: number;
    send_at_ms: number | null;
    send_failures: number;
    send_error: string | null;
    send_error_said: string | null;
  };
  /** Every observation that a paper had when it was reported, so that no merge or split reports it again. */
  watch_finds: { watch_id: number; observation_id: number; check_id: number; paper_id: number };
  /** One search at one source, as of the last check that completed there. */
  watch_lists: { id: Generated<number>; watch_id: number; source: string; search: string; read_whole_at: string };
  watch_rows: { list_id: number; key: string; year: number | null };
}
