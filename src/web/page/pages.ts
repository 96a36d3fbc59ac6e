import type { FunctionComponent } from 'preact';
import { ClassesPage } from './classes/classes-page.tsx';
import { t as classes } from './classes/words.ts';
import { CrawlPage, CrawlTab } from './crawl/crawl-page.tsx';
import { GlossaryPage, t as glossary } from './glossary/glossary-page.tsx';
import { ImportPage } from './import/import-page.tsx';
import { t as importing } from './import/words.ts';
import { InsightsPage } from './insights/insights-page.tsx';
import { t as insights } from './insights/words.ts';
import { PaperPage } from './paper/paper-page.tsx';
import { ReviewPage, t as review } from './review/review-page.tsx';
import { ReportPage, RunPage, RunsPage } from './runs/runs-page.tsx';
import { t as runs } from './runs/words.ts';
import { ScreeningPage } from './screening/screening-page.tsx';
import { t as screening } from './screening/words.ts';
import { SearchPage } from './search/search-page.tsx';
import { t as search } from './search/words.ts';
import { WatchesPage, WatchPage } from './watches/watches-page.tsx';
import { t as watches } from './watches/words.ts';

interface Page {
  /** It may end in `/:id`, a number that the view is given. */
  path: string;
  view: FunctionComponent<{ id: number }>;
  /** What its link in the masthead says, if it has one. */
  tab?: FunctionComponent;
  /** For a page with no tab, the path of the tab that it belongs under. */
  under?: string;
}

/** Tabs stand in this order. */
export const PAGES: Page[] = [
  { path: '/', view: SearchPage, tab: () => search.tab },
  { path: '/papers/:id', view: PaperPage, under: '/' },
  { path: '/crawl', view: CrawlPage, tab: CrawlTab },
  { path: '/watches', view: WatchesPage, tab: () => watches.tab },
  { path: '/watches/:id', view: WatchPage, under: '/watches' },
  { path: '/import', view: ImportPage, tab: () => importing.tab },
  { path: '/insights', view: InsightsPage, tab: () => insights.tab },
  { path: '/review', view: ReviewPage, tab: () => review.tab },
  { path: '/screening', view: ScreeningPage, tab: () => screening.tab },
  { path: '/classes', view: ClassesPage, tab: () => classes.tab },
  { path: '/glossary', view: GlossaryPage, tab: () => glossary.tab },
  { path: '/runs', view: RunsPage, tab: () => runs.tab },
  { path: '/runs/:id', view: RunPage, under: '/runs' },
  { path: '/report', view: ReportPage, under: '/runs' },
];
