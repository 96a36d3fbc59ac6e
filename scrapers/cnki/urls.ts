import type { PaperRecord, PaperType } from '../../src/paper/record.ts';
import type { Identity, Link, Wall } from '../contract.ts';
import { webAddress } from '../kit/text/links.ts';

/** Each kind by its `dbcode`s, and by the labels of the 数据库 column for a row that gives no known code. */
const KINDS: [PaperType, codes: RegExp, labels: RegExp][] = [
  ['journal', /^(CJFQ|CJFD|CAPJ|CJFN|CCJD|CJTL|CJZK|ZHYX|WWJD|SJES|SJPD|SSJD)$/, /期刊|辑刊|journal|magazine|serial/i],
  ['thesis', /^(CDFD|CMFD|CDMD|CDMH)$/, /[博硕]士|学位|theses|dissertation/i],
  ['conference', /^(CPFD|IPFD|CIPD|CPVD|WWPD)$/, /会议|conference/i],
  ['newspaper', /^CCND$/, /报纸|newspaper/i],
  ['patent', /^(SCPD|SOPD|SCOD)$/, /专利|patent/i],
  ['book', /^(WBFD|WWBD|CCGB)/, /图书|\bbook/i],
  ['standard', /^(SCSF|SCHF|SCSD|SOSD|CISD)$/, /标准|standard/i],
];
const DEGREES: Record<string, string> = { CDFD: '博士', CMFD: '硕士' };

/** What a paper's database says of it. */
export function typeFieldsOf(dbcode: string, label = ''): Pick<PaperRecord, 'type' | 'degree' | 'onlineFirst'> {
  const code = dbcode.toUpperCase();
  const known = KINDS.find(([, codes]) => codes.test(code)) ?? KINDS.find(([, , labels]) => labels.test(label));
  return {
    type: known?.[0] ?? (code || label ? 'other' : undefined),
    degree: DEGREES[code],
    onlineFirst: code === 'CAPJ',
  };
}

/** The stable id and the permanent link. The `v=` links that the site itself uses expire. */
export function identityOf(dbcode: string, filename: string): Identity {
  if (!filename) return {};
  const parameters = new URLSearchParams(dbcode ? { dbcode, filename } : { filename });
  return { id: filename, url: `https://kns.cnki.net/kcms/detail/detail.aspx?${parameters}` };
}

export function identifyUrl({ hostname, pathname, query }: Link, isNamed: boolean): Identity | undefined {
  const isOwnHost = /cnki/.test(hostname);
  const filename = query.get('filename');
  if (filename && (isNamed || isOwnHost || /\/kcms2?\//i.test(pathname))) {
    const dbcode = query.get('dbcode') ?? query.get('dbname')?.slice(0, 4) ?? '';
    // A filename comes in either letter case; the site's own pages have `SHIT202602024` and `1024091296.nh`.
    return identityOf(dbcode.toUpperCase(), filename.toUpperCase().replace(/\.NH$/, '.nh'));
  }
  if (!isNamed && !isOwnHost) return undefined;
  const lasting = /\/(?:doi|urlid)\/.+/.exec(pathname)?.[0];
  if (lasting) return { url: `https://link.cnki.net${lasting}` };
  const early = /\/kcms\/detail\/\d.+\.html$/.exec(pathname)?.[0];
  if (early) return { url: `https://kns.cnki.net${early}` };
  // What is left carries a `v=` token, which expires.
  return isOwnHost || query.has('v') ? {} : undefined;
}

export function identifyId(id: string, isNamed: boolean): Identity | undefined {
  const isOwn = /^\d{10}\.nh$/.test(id) || (isNamed && /^[A-Z]{4}(?:19|20)\d\d[\dSZ]\d{4,7}$/.test(id));
  return isOwn ? identityOf('', id) : undefined;
}

/** By path as well as host: a proxy renames the hosts or folds them into one, and has a login page of its own. */
export function wallAt(address: string | undefined): Wall | undefined {
  const url = webAddress(address);
  if (!url) return undefined;
  if (/\/verify(\/|$)/i.test(url.pathname)) return 'challenge';
  return /^login[.-]/.test(url.hostname) || /\/(top)?login([/.-]|$)/i.test(url.pathname) ? 'login' : undefined;
}
