import { getWatch } from '../../../../db/watches/watches.ts';
import { checkWatch } from '../../../watch/check-watch.ts';
import type { WatchRequest } from '../../../watch/watch.ts';
import type { JobTools } from '../contract.ts';

export default async function runCheck(
  { id }: { id: number },
  { db, config, signal, report }: JobTools<{ watch: number }>,
): Promise<void> {
  const { configFile } = (await getWatch<WatchRequest>(db, id)).request;
  report({ watch: id });
  // A command may have added it, with a config that reaches the sites another way.
  await checkWatch(db, id, { config: configFile ? undefined : config, signal });
}
