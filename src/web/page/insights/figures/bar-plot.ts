import { figure } from '../../../../words/template.ts';
import { labelledRows } from './axes.ts';
import { type Frame, type Plot, textWidth } from './figure.ts';

export const BARS_SHOWN = 15;

export interface Bar {
  label: string;
  value: number;
}

/** A bar for each of a figure's first rows, with its value at its end. `sparePx` stays free on the right. */
export function barPlot(
  bars: Bar[],
  frame: Frame,
  { written = figure, sparePx = 0 } = {},
): Plot & { rows: ReturnType<typeof labelledRows> } {
  const most = Math.max(...bars.map(({ value }) => value));
  const rightPx = textWidth(written(most)) + 8 + sparePx;
  const rows = labelledRows(
    bars.map(({ label }) => label),
    frame,
    { rightPx },
  );
  const series = {
    type: 'bar',
    barWidth: 13,
    barMinHeight: 2,
    color: frame.look.main,
    label: {
      show: true,
      position: 'right',
      color: frame.look.faint,
      formatter: ({ value }: Bar) => written(value),
    },
    data: bars.map(({ value }, row) => ({ value, row })),
  };
  return {
    rows,
    height: rows.height,
    option: { grid: rows.grid, yAxis: rows.yAxis, xAxis: { show: false, max: most }, series },
  };
}
