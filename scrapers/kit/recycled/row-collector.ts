/** Gathers the rows of a list that draws only those in sight. It lives in the page. */
export interface RowCollector {
  /** Whether scrolling makes some list draw other rows. Nothing else may be called unless it does. */
  findLists(): Promise<boolean>;
  /** Goes to the top, for a page of rows that replaces those gathered so far, or else follows them. */
  beginPage(keepsRows: boolean): void;
  /** Takes the rows in sight, and says how many views are left: 0 at the end, or past `untilPx`. */
  takeView(untilPx?: number): Promise<number>;
  advance(): void;
  heightPx(): number;
  scrollToEnd(): void;
  /** The document as if every row were drawn. `isWhole`: no room was left empty between or under the rows. */
  markup(): Promise<{ html: string; isWhole: boolean }>;
}

/**
 * Runs in the page, so it can refer to nothing outside itself. A row is known by its place in the list, since rows may
 * be alike, out of order in the markup, or one element that is used again. `known` is the lowest row, if the caller has one.
 */
export function rowCollector(known?: Element): RowCollector {
  /** How long a list gets to fill the room that has come into sight. */
  const DRAW_MS = 2000;
  const PROBE_MS = 500;
  /** Each view overlaps the last, so that a list whose rows shift can be followed. */
  const STRIDE = 0.8;
  const WAITING = /^(loading|(正在)?加载中?)?[\s.…]*$/i;

  interface Row {
    html: string;
    text: string;
    top: number;
    left: number;
    height: number;
  }
  /** `last`: the rows of the last view. `shift`: how far the list has moved its rows, as it measured them. */
  interface List {
    path: string;
    earlier: Row[];
    rows: Row[];
    last: Row[];
    shift: number;
  }

  const root = document.scrollingElement ?? document.documentElement;
  let scroller = root;
  let lists: List[] = [];
  let position = 0;
  /** Whether room was left empty, on this page of the list and on an earlier one. */
  const gaps = { here: false, earlier: false };

  const childrenOf = (one: Element): Element[] => [...one.children, ...(one.shadowRoot?.children ?? [])];
  const within = (one: Element): Element[] => childrenOf(one).flatMap((child) => [child, ...within(child)]);
  const parentOf = (one: Element): Element | undefined =>
    one.assignedSlot ?? one.parentElement ?? (one.getRootNode() as ShadowRoot).host;
  const textNodesOf = (one: Element): Node[] =>
    [one, ...within(one)]
      .filter(({ localName }) => localName !== 'style' && localName !== 'script')
      .flatMap(({ childNodes, shadowRoot }) => [...childNodes, ...(shadowRoot?.childNodes ?? [])])
      .filter((node) => node.nodeType === 3 && node.nodeValue?.trim());
  const scrolls = (box: Element): boolean =>
    box.scrollHeight > box.clientHeight && /auto|scroll|hidden/.test(getComputedStyle(box).overflowY);
  const viewPx = (): number => (scroller === root ? innerHeight : scroller.clientHeight);
  const originPx = (): number => (scroller === root ? 0 : scroller.getBoundingClientRect().top) - scroller.scrollTop;
  const bottomOf = (rows: Row[]): number => rows.reduce((most, { top, height }) => Math.max(most, top + height), 0);
  const byPlace = (a: Row, b: Row): number => Math.round(a.top - b.top) || a.left - b.left;
  const moveTo = (top: number): void => scroller.scrollTo({ top, behavior: 'instant' });
  // A tab that is out of sight draws no frames.
  const drawn = (): Promise<unknown> =>
    new Promise((resolve) => {
      requestAnimationFrame(() => setTimeout(resolve));
      setTimeout(resolve, 100);
    });

  /** How much room a row may take: the tallest's height, or else the usual distance from one to the next. */
  function pitchOf(rows: Row[]): number {
    const tops = [...new Set(rows.map(({ top }) => top))].sort((a, b) => a - b);
    const strides = tops.slice(1).map((top, at) => top - (tops[at] ?? top));
    const usual = strides.sort((a, b) => a - b)[(strides.length - 1) >> 1] ?? 0;
    return rows.reduce((most, { height }) => Math.max(most, height), usual);
  }

  function innerHtml(one: Element): string {
    return one.getHTML({ shadowRoots: [one, ...within(one)].flatMap(({ shadowRoot }) => shadowRoot ?? []) });
  }

  /** A list may make its container anew at each scroll, so that is known by its kind and place. */
  function pathOf(container: Element): string {
    const names = [String(Math.round(container.getBoundingClientRect().left / 50))];
    for (let one: Element | undefined = container; one && one !== scroller; one = parentOf(one))
      names.push(`${one.localName}.${one.classList[0]}`);
    return names.join(' ');
  }

  function containersAt(path: string): Element[] {
    const name = path.split(' ')[1];
    if (name === undefined) return [scroller];
    const all = within(scroller.getRootNode() === document ? scroller : document.documentElement);
    return all.filter((one) => `${one.localName}.${one.classList[0]}` === name && pathOf(one) === path);
  }

  /** Spacers and rows that wait for their data are left out, as are spare rows that are parked out of sight. */
  function rowsAt(path: string): Row[] {
    const origin = originPx();
    const rows = containersAt(path).flatMap(childrenOf);
    return rows.flatMap((row) => {
      const { top, left, height } = row.getBoundingClientRect();
      const text = textNodesOf(row).reduce((all, { nodeValue }) => all + nodeValue, '');
      const isBlank = WAITING.test(text) && !row.querySelector('img');
      if (isBlank || height === 0 || top + height <= origin || !row.checkVisibility({ visibilityProperty: true }))
        return [];
      const tags = row.outerHTML.slice(0, -`${row.innerHTML}</${row.localName}>`.length);
      return { html: `${tags}${innerHtml(row)}</${row.localName}>`, text, top: top - origin, left, height };
    });
  }

  /** Where the room under some rows ends: at the next text below them, or where the scrolling does. */
  function floorUnder(bottom: number, { left, right }: DOMRect): number {
    const origin = originPx();
    return textNodesOf(scroller).reduce((floor, { parentElement }) => {
      const box = parentElement?.getBoundingClientRect();
      const isBelow = box && box.top - origin >= bottom - 1 && box.left < right && box.right > left;
      return isBelow ? Math.min(floor, box.top - origin) : floor;
    }, scroller.scrollHeight);
  }

  function roomUnder({ path }: List, rows: Row[]): number {
    const [container = scroller] = containersAt(path);
    return floorUnder(bottomOf(rows), container.getBoundingClientRect()) - bottomOf(rows);
  }

  /** The outermost elements whose children, one under another, hold the new texts. */
  function containersOf(one: Element, isNew: (text: Node) => boolean): Element[] {
    const children = childrenOf(one).map((child) => {
      const texts = textNodesOf(child);
      return { child, texts: texts.length, fresh: texts.filter(isNew).length, box: child.getBoundingClientRect() };
    });
    const changed = children.filter(({ fresh }) => fresh > 0);
    const count = changed.reduce((sum, { fresh }) => sum + fresh, 0);
    const isRow = ({ child, texts, fresh, box }: (typeof changed)[number]): boolean => {
      const others = children.filter(
        (other) => other.texts > 0 && other.child.localName === child.localName && other.box.top !== box.top,
      );
      if (fresh <= (count * 2) / 3) return others.some((other) => other.fresh > 0);
      return fresh === texts && others.filter((other) => Math.abs(other.box.height - box.height) < 2).length > 1;
    };
    const isList = changed.some(isRow) && changed.every((child) => child.fresh <= (count * 2) / 3 || isRow(child));
    return isList ? [one] : changed.flatMap(({ child }) => containersOf(child, isNew));
  }

  const isPinned = (one: Element | undefined): boolean =>
    one !== undefined && one !== scroller && (getComputedStyle(one).position === 'fixed' || isPinned(parentOf(one)));

  /** The lists that draw lower rows once the scroller is at `top`. A ticker draws other rows in the same place. */
  async function listsDrawnAt(top: number, from: number): Promise<List[]> {
    const before = new Map(textNodesOf(scroller).map((text) => [text, text.nodeValue]));
    moveTo(top);
    let containers: Element[] = [];
    for (const until = performance.now() + PROBE_MS; containers.length === 0 && performance.now() < until; ) {
      await drawn();
      await drawn();
      containers = containersOf(scroller, (text) => before.get(text) !== text.nodeValue);
    }
    const paths = new Set(containers.filter((one) => !isPinned(one)).map(pathOf));
    const seen = [...paths].map((path) => ({ path, bottom: bottomOf(rowsAt(path)) }));
    moveTo(from);
    const hasMoved = ({ path, bottom }: (typeof seen)[number]): boolean =>
      Math.abs(bottomOf(rowsAt(path)) - bottom) > 1;
    for (const until = performance.now() + PROBE_MS; performance.now() < until; ) {
      await drawn();
      if (seen.every(hasMoved)) break;
    }
    return seen.filter(hasMoved).map(({ path }) => ({ path, earlier: [], rows: [], last: [], shift: 0 }));
  }

  /** Only a list with room under its rows is scrolled, since scrolling any other could make it ask for more. */
  function probesUnder(row: Element): [Element, number][] {
    const box = row.getBoundingClientRect();
    scroller = parentOf(row) ?? root;
    while (scroller !== root && !scrolls(scroller)) scroller = parentOf(scroller) ?? root;
    const bottom = box.bottom - originPx();
    const floor = floorUnder(bottom, box);
    const hasRoom = floor - bottom >= box.height - 1 && floor > scroller.scrollTop + viewPx();
    return hasRoom ? [[scroller, Math.min(bottom, floor - viewPx())]] : [];
  }

  function probesOfPage(): [Element, number][] {
    const boxes = [...within(document.body).filter((box) => box.scrollHeight > 1.2 * box.clientHeight), root];
    const likely = boxes.filter((box) => box === root || (box.clientHeight > 50 && scrolls(box))).slice(-10);
    return [0.5, 0.2, 0.9].flatMap((share) => likely.map((box): [Element, number] => [box, box.scrollHeight * share]));
  }

  /** The rows of each list, once they fill the view and have stopped changing. */
  async function rowsInSight(): Promise<Row[][]> {
    const fills = (list: List, rows: Row[], waitedMs: number): boolean => {
      const { top = 0 } = containersAt(list.path)[0]?.getBoundingClientRect() ?? {};
      const [from, to] = [scroller.scrollTop, scroller.scrollTop + viewPx()];
      const isPast = list.last.length > 0 && bottomOf(list.last) + list.shift < from;
      if (rows.length === 0) return isPast || (list.last.length === 0 && top - originPx() >= to);
      const slack = pitchOf(rows);
      const startsInSight = rows.some((row) => row.top <= Math.max(from, top - originPx()) + 2 * slack);
      const isCovered = bottomOf(rows) > to - slack / 2 && to < scroller.scrollHeight - 1;
      // A little room at the end may be padding, or short rows that are drawn late.
      return (startsInSight || isPast) && (isCovered || roomUnder(list, rows) < (waitedMs < PROBE_MS ? 2 : slack - 1));
    };
    let said = '';
    for (const startMs = performance.now(); ; ) {
      await drawn();
      const waitedMs = performance.now() - startMs;
      const views = lists.map(({ path }) => rowsAt(path));
      const says = views.flatMap((rows) => rows.map(({ top, text }) => top + text)).join();
      const isDrawn = says === said && lists.every((list, at) => fills(list, views[at] ?? [], waitedMs));
      if (isDrawn || waitedMs > DRAW_MS) return views;
      said = says;
    }
  }

  function take(list: List, view: Row[]): void {
    const moves = view.flatMap((row) =>
      list.last.filter(({ text }) => text === row.text).map(({ top }) => row.top - list.shift - top),
    );
    const [move = 0] = moves.sort((a, b) => Math.abs(a) - Math.abs(b));
    if (Math.abs(move) < viewPx() / 2) list.shift += move;
    const taken = view.map((seen) => {
      const row = { ...seen, top: seen.top - list.shift };
      const same = list.rows.findLast(
        ({ top, left, height }) =>
          Math.abs(top - row.top) < Math.min(height, row.height) / 2 && Math.abs(left - row.left) < 20,
      );
      if (!same) list.rows.push(row);
      return Object.assign(same ?? row, row);
    });
    if (taken.length > 0) list.last = taken;
  }

  function hasGap({ rows }: List): boolean {
    const slack = 1.5 * pitchOf(rows);
    return rows.sort(byPlace).some((row, at) => at > 0 && row.top - bottomOf(rows.slice(at - 1, at)) > slack);
  }

  return {
    async findLists() {
      for (const [box, top] of known ? probesUnder(known) : probesOfPage()) {
        scroller = box;
        if (!known) moveTo(0);
        await drawn();
        lists = await listsDrawnAt(top, scroller.scrollTop);
        if (lists.length > 0) return true;
      }
      return false;
    },
    beginPage(keepsRows) {
      gaps.earlier = keepsRows && (gaps.earlier || gaps.here);
      for (const list of lists)
        Object.assign(list, {
          earlier: keepsRows ? [...list.earlier, ...list.rows] : [],
          rows: [],
          last: [],
          shift: 0,
        });
      position = 0;
    },
    async takeView(untilPx = Infinity) {
      moveTo(position);
      const views = await rowsInSight();
      for (const [at, list] of lists.entries()) take(list, views[at] ?? []);
      const { scrollTop, scrollHeight } = scroller;
      const isAtEnd = scrollTop + viewPx() >= scrollHeight - 1 || scrollTop < position - viewPx() / 2;
      position = scrollTop;
      gaps.here =
        isAtEnd &&
        lists.some((list, at) => {
          const rows = views[at]?.length ? views[at] : list.last;
          return hasGap(list) || roomUnder(list, rows) > Math.max(viewPx() / 2, 2 * pitchOf(rows));
        });
      return isAtEnd ? 0 : Math.max(0, (Math.min(scrollHeight, untilPx) - scrollTop) / viewPx() - 1);
    },
    advance() {
      position += STRIDE * viewPx();
    },
    heightPx: () => scroller.scrollHeight,
    scrollToEnd: () => moveTo(scroller.scrollHeight),
    async markup() {
      moveTo(0);
      await drawn();
      await drawn();
      let html = innerHtml(document.documentElement);
      let isWhole = !gaps.here && !gaps.earlier;
      for (const { path, earlier, rows } of lists) {
        const whole = [...earlier, ...rows.sort(byPlace)].map((row) => row.html).join('\n');
        const containers = containersAt(path).filter((one) => one.childElementCount > 0 || one.shadowRoot);
        isWhole &&= containers.length > 0;
        for (const [at, one] of containers.entries()) html = html.replace(innerHtml(one), () => (at ? '' : whole));
      }
      return { html: `<html>${html}</html>`, isWhole };
    },
  };
}
