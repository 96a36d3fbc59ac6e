import { login } from '../../../access/login.ts';
import { findSource } from '../../../crawl/plan/choose-sources.ts';
import type { JobTools } from '../contract.ts';

export default async function runLogin(
  { source, baseUrls }: { source: string; baseUrls?: Record<string, string> },
  { config, signal }: JobTools,
): Promise<void> {
  return login(await findSource(source, config), { config, baseUrls, signal });
}
