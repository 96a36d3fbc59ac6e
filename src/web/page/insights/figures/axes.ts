import type { Year } from '../../../../analysis/analysis.ts';
import { type Frame, type Look, MARGIN_PX, textWidth } from './figure.ts';

const NARROW_PX = 480;
const LONGEST_EMPTY_YEARS = 10;
const YEAR_AXIS_PX = 26;

interface Rows {
  height: number;
  /** The width that is left for the marks. */
  room: number;
  /** How tall a mark may be. */
  markPx: number;
  grid: Record<'left' | 'right' | 'top' | 'height', number> & { outerBoundsMode: 'none' };
  yAxis: object;
}

/** A labelled row for each of `labels`. On a phone, a label stands above its row, where it has the whole width. */
export function labelledRows(labels: string[], { width, top, look }: Frame, { rightPx = 0, years = false } = {}): Rows {
  const above = width < NARROW_PX;
  const rowPx = above ? 38 : 23;
  const longest = Math.ceil(Math.max(...labels.map((label) => textWidth(label)))) + 4;
  const labelPx = above ? width - 2 * MARGIN_PX : Math.min(longest, width * 0.5);
  const left = MARGIN_PX + (above ? 0 : labelPx + 8);
  const right = MARGIN_PX + rightPx;
  const place = above ? { inside: true, margin: 0, verticalAlign: 'bottom', padding: [0, 0, 10, 0] } : {};
  const lead = above ? 8 : 0;
  return {
    height: lead + labels.length * rowPx + (years ? YEAR_AXIS_PX : 0),
    room: width - left - right,
    markPx: above ? 14 : 21,
    grid: { left, right, top: top + lead, height: labels.length * rowPx, outerBoundsMode: 'none' },
    yAxis: {
      type: 'category',
      data: labels,
      inverse: true,
      axisLine: { show: false },
      axisTick: { show: false },
      axisLabel: { color: look.ink, interval: 0, width: labelPx, overflow: 'truncate', ellipsis: '…', ...place },
    },
  };
}

/** Each year from the first to the last. A long run with no papers, as before a misprinted year, becomes one "…". */
export function yearLabels(years: Year[]): string[] {
  return years.flatMap(({ year }, at) => {
    const empty = year - (years[at - 1]?.year ?? year - 1) - 1;
    const between =
      empty > LONGEST_EMPTY_YEARS ? ['…'] : Array.from({ length: empty }, (_, step) => year - empty + step);
    return [...between, year].map(String);
  });
}

export function yearAxis(labels: string[], look: Look): object {
  return {
    type: 'category',
    data: labels,
    axisLine: { lineStyle: { color: look.edge } },
    axisTick: { show: true, alignWithLabel: true },
    axisLabel: { color: look.faint, fontSize: 11 },
  };
}

/** A rectangle about its centre, in pixels. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export function overlaps(a: Box, b: Box): boolean {
  return Math.abs(a.x - b.x) * 2 < a.width + b.width && Math.abs(a.y - b.y) * 2 < a.height + b.height;
}

export function isInside({ x, y, width, height }: Box, room: Pick<Box, 'width' | 'height'>): boolean {
  return x >= width / 2 && y >= height / 2 && x + width / 2 <= room.width && y + height / 2 <= room.height;
}

/** Axes on which a value is a pixel, for marks that have been laid out already. */
export function pixelAxes(top: number, width: number, height: number): object {
  return {
    grid: { left: 0, top, width, height, outerBoundsMode: 'none' },
    xAxis: { show: false, min: 0, max: width },
    yAxis: { show: false, min: 0, max: height, inverse: true },
  };
}
