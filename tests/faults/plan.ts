import { seededRandom } from '../../src/demo/engine/faults.ts';
import { SITE_NAMES } from '../../src/demo/stand-ins.ts';

const EVERYWHERE = ['kill crawler', 'kill Chromium', 'kill tabs'];
/** What can go wrong with the machine, by where the library is and who does the work. */
const BLOWS = {
  sqlite: [...EVERYWHERE, 'fill disk'],
  mysql: [...EVERYWHERE, 'fill disk', 'restart MariaDB', 'restart MariaDB'],
  queue: ['kill crawler', 'kill Chromium', 'kill worker', 'kill worker', 'restart MariaDB', 'restart Redis'],
};
const SETUPS = ['sqlite', 'sqlite', 'mysql', 'queue'];
const SITE_FAULTS = ['stall', 'cut', 'cut', '429', '503', 'expire', 'challenge'];
/** About how many lists and details each stand-in is asked for in a clean run. */
const REQUESTS = { cnki: 6, wanfang: 2, cqvip: 2, chaoxing: 4 };
/** The same for each kind of request to the whole site. */
const WHOLE_SITE_REQUESTS = { robots: 1, sitemap: 1, page: 15, script: 3, data: 3 };
const WHOLE_SITE_EVERY = 5;
/** Five running is more than a run puts up with. */
const COUNTS = [1, 1, 2, 5];

function standInFault({ below, pick }) {
  const kind = pick(SITE_FAULTS);
  const site = kind === 'expire' ? 'cnki' : pick(SITE_NAMES);
  const after = below(kind === 'expire' ? 3 : REQUESTS[site]);
  return { site, kind, after, count: kind === 'stall' ? 1 : pick(COUNTS) };
}

/** Only the first may be a stall: a request that hangs twice is taken for a long poll, and its page is kept as not whole. */
function wholeSiteFault({ below, pick }, at) {
  const kind = at === 0 ? pick(['stall', 'cut']) : pick(['cut', '429', '503']);
  const on = pick(['page', ...Object.keys(WHOLE_SITE_REQUESTS)]);
  const [after, count] = [below(WHOLE_SITE_REQUESTS[on]), kind === 'stall' ? 1 : pick(COUNTS)];
  // Three failures of robots.txt end a command, and more would keep the next from every other fault.
  return { on, kind, after, count: on === 'robots' ? Math.min(count, 3) : count };
}

/** The faults of one round. The seed fixes which they are and at which request each is due, but not the machine's timing. */
export function planFor(seed) {
  const random = seededRandom(`round ${seed}`);
  const below = (count) => Math.floor(random() * count);
  const pick = (items) => items[below(items.length)];
  const isSite = seed % WHOLE_SITE_EVERY === 0;
  const setup = pick(isSite ? [...SETUPS, 'queue'] : SETUPS);
  const siteFaults = [0, 1, 2].map((at) => (isSite ? wholeSiteFault : standInFault)({ below, pick }, at));
  const blows = Array.from({ length: 1 + below(2) }, () => ({
    kind: pick(BLOWS[setup]),
    afterRequests: 1 + below(isSite ? 20 : 10),
    delayMs: below(150),
  }));
  const bloomDamage = isSite ? undefined : pick([undefined, 'cut', 'flip']);
  return { command: isSite ? 'site' : 'crawl', setup, siteFaults, blows, bloomDamage };
}
