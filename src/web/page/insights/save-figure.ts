import type { Analysis } from '../../../analysis/analysis.ts';
import { cellText, csvText } from '../../../formats/export/csv-text.ts';
import { worded } from '../shell/translated.ts';
import { drawFigure } from './figures/draw-figure.ts';
import type { Figure } from './figures/figure.ts';
import { LOOKS } from './figures/look.ts';
import { t } from './words.ts';

/** Over 300 dots an inch at the width of a printed page. */
const PNG_SCALE = 3;
const DOWNLOAD_GRACE_MS = 60_000;

/** A saved picture is for paper: on white, and of one width, whatever the screen. */
const printed = ({ half }: Figure) => ({ look: LOOKS.light, width: half ? 620 : 960 });

const FIGURE_FILES = {
  async SVG(figure: Figure, analysis: Analysis): Promise<Blob> {
    const chart = drawFigure(figure, analysis, { ...printed(figure), renderer: 'svg' });
    // XML allows no control characters, even escaped.
    const text = cellText(chart.renderToSVGString(), Infinity);
    chart.dispose();
    return new Blob([text], { type: 'image/svg+xml' });
  },
  async PNG(figure: Figure, analysis: Analysis): Promise<Blob> {
    const element = document.createElement('div');
    const chart = drawFigure(figure, analysis, { ...printed(figure), renderer: 'canvas', element });
    const canvas = chart.renderToCanvas({ pixelRatio: PNG_SCALE });
    chart.dispose();
    return new Promise((resolve) => canvas.toBlob((blob) => resolve(blob as Blob)));
  },
  async CSV({ columns, rows }: Figure, { complete, said }: Analysis): Promise<Blob> {
    const warning = complete ? [] : [[], [[t.incomplete, ...said.map(worded)].join(' ')]];
    return new Blob([csvText([columns, ...rows.map(({ cells }) => cells), ...warning])], { type: 'text/csv' });
  },
};

export async function saveFigure(figure: Figure, analysis: Analysis, format: keyof typeof FIGURE_FILES): Promise<void> {
  const anchor = document.createElement('a');
  anchor.href = URL.createObjectURL(await FIGURE_FILES[format](figure, analysis));
  anchor.download = `siku-${figure.id}.${format.toLowerCase()}`;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), DOWNLOAD_GRACE_MS);
}
