import type { Database } from '../../../db/database.ts';
import type { OldMerges } from '../../../db/papers/old-merges.ts';
import { getPapers } from '../../../db/papers/read.ts';
import { figure } from '../../words/template.ts';
import { tell } from './terminal.ts';

/** Names, up to `limit`, the papers that an earlier Siku merged and this one would not. */
export async function tellOldMerges(db: Database, { paperIds, isWhole }: OldMerges, limit = 10): Promise<void> {
  if (paperIds.length === 0 && isWhole) return;
  const count = figure(paperIds.length);
  tell(
    `An earlier Siku matched this library. Merges that no longer hold${isWhole ? '' : ', among those checked so far'}: ${count}.`,
  );
  for (const { id, title } of await getPapers(db, paperIds.slice(0, limit))) tell(`  ${id}  ${title}`);
  if (!isWhole || paperIds.length > limit) tell('"siku review" checks and lists them all.');
  tell('"siku review --rematch" parts them, and keeps your own decisions.');
}
