import type { Site, Visit } from '../engine/site.ts';
import { isDoctoral, isForeign, type StandInPaper } from '../papers/paper.ts';

/** Which of CNKI's two sites answers a visit, and in which language. */
export interface Edition {
  oversea: boolean;
  english: boolean;
  /** Picks the wording. */
  say(chinese: string, english: string): string;
  /** The whole address of a path, with the platform and language that CNKI adds to its links. */
  link(path: string): string;
}

export function editionFor(site: Site, visit: Visit, language = visit.req.query('language')): Edition {
  const oversea = site.faults.latest('oversea') !== undefined;
  const english = oversea && language?.toUpperCase() !== 'CHS';
  const suffix = `uniplatform=${oversea ? 'OVERSEA' : 'NZKPT'}&language=${english ? 'EN' : 'CHS'}`;
  return {
    oversea,
    english,
    say: (chinese, inEnglish) => (english ? inEnglish : chinese),
    link: (path) => site.address(visit, `${path}${path.includes('?') ? '&' : '?'}${suffix}`),
  };
}

const DATABASES = {
  CJFQ: ['期刊', 'Journals'],
  CAPJ: ['期刊', 'Journals'],
  WWJD: ['外文期刊', 'Journals'],
  CDFD: ['博士', 'Doctoral Dissertations'],
  CMFD: ['硕士', "Master's Theses"],
  CPFD: ['中国会议', 'China Conferences'],
  CCND: ['报纸', 'Newspapers'],
  WBFD: ['图书', 'Books'],
  SCSF: ['国家标准', 'Standards'],
  SCPD: ['中国专利', 'Patents'],
  SNAD: ['科技成果', 'Achievements'],
} as const;
type DbCode = keyof typeof DATABASES;

export function dbCodeOf(paper: StandInPaper): DbCode {
  const journal = paper.onlineFirst ? 'CAPJ' : isForeign(paper) ? 'WWJD' : 'CJFQ';
  const thesis = isDoctoral(paper) ? 'CDFD' : 'CMFD';
  const codes = {
    journal,
    thesis,
    preprint: 'CAPJ',
    conference: 'CPFD',
    newspaper: 'CCND',
    book: 'WBFD',
    chapter: 'WBFD',
    standard: 'SCSF',
    patent: 'SCPD',
    other: 'SNAD',
  } as const;
  return codes[paper.type];
}

export const kindLabel = (paper: StandInPaper, edition: Edition): string =>
  DATABASES[dbCodeOf(paper)][edition.english ? 1 : 0];

/** The tabs for kinds of document. Each site has ids of its own; the first tab is for all. */
const CLASSES: [mainland: string, oversea: string, label: string, resource: string, codes: string][] = [
  ['WD0FTY92', 'R0DPFOXP', '总库', 'CROSSDB', Object.keys(DATABASES).join()],
  ['YSTT4HG0', 'ON8XK5WL', '学术期刊', 'JOURNAL', 'CJFQ,CAPJ,WWJD'],
  ['LSTPFY1C', 'B7ZYGRCM', '学位论文', 'DISSERTATION', 'CDFD,CMFD'],
  ['RMJLXHZ3', 'HNXQ58ZR', '博士', 'DISSERTATION', 'CDFD'],
  ['JQIRZIYA', 'RJS22WAT', '硕士', 'DISSERTATION', 'CMFD'],
  ['JUP3MUPD', 'BT8YKI4I', '会议', 'CONFERENCE', 'CPFD'],
  ['MPMFIG1A', 'TBRPZP83', '报纸', 'NEWSPAPER', 'CCND'],
];

export function classesOf({ oversea }: Edition): { id: string; label: string; resource: string; codes: string[] }[] {
  return CLASSES.map(([mainlandId, overseaId, label, resource, codes]) => ({
    id: oversea ? overseaId : mainlandId,
    label,
    resource,
    codes: codes.split(','),
  }));
}

/** The databases that a search of all of them names. */
export const crossIdsOf = ({ oversea }: Edition): string =>
  oversea
    ? 'ON8XK5WL,B7ZYGRCM,BT8YKI4I,TBRPZP83,I8IOAWAD,HT3U9UVL,BHWTLLXZ,SZU0GLDC,IAF5Y951'
    : 'YSTT4HG0,LSTPFY1C,JUP3MUPD,MPMFIG1A,WQ0UVIAA,BLZOG7CK,PWFIRAGL,EMRPGLPA,NLBO1Z6R,NN3FJMUV';
