export { openDatabase } from '../db/connection/open.ts';
export type { Database } from '../db/database.ts';
export { countPapers, getPaper, streamPapers } from '../db/papers/read.ts';
export type * from '../scrapers/contract.ts';
export { checkStatus } from '../scrapers/kit/check-status.ts';
export { readRecipe } from '../scrapers/recipe/index.ts';
export type { Analysis } from './analysis/analysis.ts';
export { analyzeLibrary } from './analysis/analyze-library.ts';
export { loadConfig } from './config/load.ts';
export type { Config } from './config/schema.ts';
export { crawl, resume } from './crawl/crawl.ts';
export { type Explanation, explain } from './crawl/plan/explain.ts';
export type { CrawlRequest } from './crawl/plan/request.ts';
export {
  InputError,
  PushBackError,
  RetryError,
  SetupError,
  SikuError,
  SkipItemError,
  StopSourceError,
} from './errors.ts';
export { exportPapers, papersToExport } from './formats/export/export-papers.ts';
export { importFiles } from './formats/import/import-files.ts';
export type { Query } from './paper/query.ts';
export type { Paper, PaperRecord, PaperType } from './paper/record.ts';
export { verify } from './recording/replay/verify.ts';
export { withRecording } from './recording/with-recording.ts';
export type { RoamRequest } from './roam/request.ts';
export { resumeRoam, roam } from './roam/roam.ts';
export type { RunOptions } from './run/context.ts';
export type * from './run/events.ts';
export { parseQuery } from './search/query/parse-query.ts';
export { search } from './search/search.ts';
export { readArticle } from './site/article/read-article.ts';
export { crawlSite, resumeSite } from './site/crawl-site.ts';
export type { SiteRequest } from './site/request.ts';
export type { SiteReport } from './site/site-report.ts';
export { atomFeed } from './watch/atom-feed.ts';
export { checkWatch } from './watch/check-watch.ts';
export { deliver } from './watch/deliver.ts';
export { addWatch } from './watch/watch.ts';
