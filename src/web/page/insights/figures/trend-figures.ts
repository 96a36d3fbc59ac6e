import { labelsOf } from '../../../../../scrapers/facts.ts';
import type { Author, Group, Ranking, Trends } from '../../../../analysis/analysis.ts';
import { figure } from '../../../../words/template.ts';
import { language } from '../../shell/preferences.ts';
import { t } from '../words.ts';
import { yearAxis, yearLabels } from './axes.ts';
import { BARS_SHOWN, barPlot } from './bar-plot.ts';
import { burstsFigure } from './bursts-figure.ts';
import { cloudFigure } from './cloud-figure.ts';
import type { Figure } from './figure.ts';
import { MARGIN_PX, textWidth } from './look.ts';
import { overTime } from './over-time.ts';

const KEYWORDS_OVER_TIME = 20;

function yearsFigure({ years, undated }: Trends): Figure {
  const labels = yearLabels(years);
  return {
    id: 'years',
    notes: [undated > 0 && t.undated(undated)],
    columns: [t.columns.year, t.columns.papers],
    rows: years.map(({ year, count, papers }) => ({ label: String(year), papers, cells: [year, count] })),
    plot({ width, top, look }) {
      const countPx = textWidth(figure(Math.max(...years.map(({ count }) => count))), 11);
      const left = MARGIN_PX + countPx + 18;
      const series = {
        type: 'bar',
        color: look.main,
        barMaxWidth: 48,
        barMinHeight: 2,
        label: {
          show: countPx < (width - left) / labels.length,
          formatter: ({ value }: { value: [number, number] }) => figure(value[1]),
          position: 'top',
          fontSize: 11,
          color: look.faint,
        },
        data: years.map(({ year, count }, row) => ({ value: [labels.indexOf(String(year)), count], row })),
      };
      const yAxis = {
        minInterval: 1,
        axisLabel: { color: look.faint, fontSize: 11 },
        splitLine: { lineStyle: { color: look.rule } },
      };
      const grid = { left, right: MARGIN_PX + 6, top: top + 16, height: 230, outerBoundsMode: 'none' };
      return { height: 272, option: { grid, xAxis: yearAxis(labels, look), yAxis, series } };
    },
  };
}

/** An author's name goes with the institution, which is part of who they are. */
export function fullName({ name, institution }: Group & Partial<Author>): string {
  return institution === undefined ? name : t.withInstitution(name, institution);
}

function rankingFigure(id: Figure['id'], ranking: Ranking<Group & Partial<Author>>, note?: string): Figure {
  const { distinct, missing } = ranking;
  const top = ranking.top.slice(0, BARS_SHOWN);
  const placed = id === 'authors';
  return {
    id,
    half: true,
    notes: [
      top.length < distinct && t.first(top.length, distinct),
      ranking.top[BARS_SHOWN]?.count === top.at(-1)?.count && t.tied,
      note ?? false,
      missing > 0 && t.missing(missing),
    ],
    columns: [t.columns.name, ...(placed ? [t.columns.institution] : []), t.columns.papers],
    rows: top.map((group) => ({
      label: fullName(group),
      papers: group.papers,
      cells: [group.name, ...(placed ? [group.institution] : []), group.count],
    })),
    plot: (frame) =>
      barPlot(
        top.map((group) => ({ label: fullName(group), value: group.count })),
        frame,
      ),
  };
}

export function trendFigures(trends: Trends): Figure[] {
  const { keywords } = trends;
  const followed = keywords.top.slice(0, KEYWORDS_OVER_TIME);
  const holders = trends.overlap.map(({ sources, ...held }) => {
    const names = sources.map((source) => labelsOf(source)[language.get()]).join(' + ');
    return { name: sources.length > 1 ? names : t.only(names), ...held };
  });
  return [
    yearsFigure(trends),
    rankingFigure('authors', trends.authors, t.namesakes),
    rankingFigure('institutions', trends.institutions, t.folded),
    rankingFigure('keywords', keywords),
    cloudFigure(keywords),
    overTime('keyword-years', followed, trends, [
      followed.length < keywords.distinct && t.first(followed.length, keywords.distinct),
      keywords.missing > 0 && t.missing(keywords.missing),
    ]),
    burstsFigure(trends),
    rankingFigure('venues', trends.venues, t.noTheses),
    rankingFigure('funds', trends.funds),
    rankingFigure('overlap', { top: holders, distinct: holders.length, missing: 0 }, t.exactly),
  ];
}
