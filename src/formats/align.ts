import stringWidth from 'string-width';
import { figure } from '../words/template.ts';

/** Pads each cell to its column's width, with Chinese characters counted as two. A column with a number is set to the right. */
export function aligned(rows: (string | number)[][], leastWidth = 0): string[][] {
  const cells = rows.map((row) => row.map((cell) => (typeof cell === 'number' ? figure(cell) : cell)));
  const columns = (cells[0] ?? []).map((_, at) => ({
    width: cells.reduce((widest, row) => Math.max(widest, stringWidth(row[at] ?? '')), leastWidth),
    numeric: rows.some((row) => typeof row[at] === 'number'),
  }));
  return cells.map((row) =>
    columns.map(({ width, numeric }, at) => {
      const cell = row[at] ?? '';
      const padding = ' '.repeat(width - stringWidth(cell));
      return numeric ? padding + cell : cell + padding;
    }),
  );
}
