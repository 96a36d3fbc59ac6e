import { dateOf, pageRangeOf, urlOf } from '../../../formats/export/paper-parts.ts';
import type { Paper } from '../../../paper/record.ts';

type Keys = Record<string, string | null | undefined>;

function keysOf(paper: Paper): [format: string, keys: Keys] {
  const { title, venue, volume, issue, pages, issn, publisher: pub, place } = paper;
  const { first: spage, last: epage } = pageRangeOf(paper);
  switch (paper.type) {
    case 'thesis':
      return ['dissertation', { title, inst: venue, degree: paper.degree }];
    case 'conference':
      return ['book', { genre: 'proceeding', atitle: title, btitle: paper.proceedings ?? venue, pages, pub, place }];
    case 'book':
      return ['book', { genre: 'book', btitle: title, pub, place }];
    case 'chapter':
      return ['book', { genre: 'bookitem', atitle: title, btitle: venue, pages, pub, place }];
    case 'patent':
      return ['patent', { title, number: paper.number }];
    default:
      return ['journal', { genre: 'article', atitle: title, jtitle: venue, volume, issue, pages, spage, epage, issn }];
  }
}

/** The OpenURL that lets Zotero's connector offer a paper from a list. */
export function coins(paper: Paper): string {
  const [format, keys] = keysOf(paper);
  const query = new URLSearchParams({ ctx_ver: 'Z39.88-2004', rft_val_fmt: `info:ofi/fmt:kev:mtx:${format}` });
  for (const id of [paper.doi && `info:doi/${paper.doi}`, urlOf(paper)]) if (id) query.append('rft_id', id);
  for (const [key, value] of Object.entries({ ...keys, date: dateOf(paper) }))
    if (value) query.append(`rft.${key}`, value);
  for (const author of paper.authors) query.append(format === 'patent' ? 'rft.inventor' : 'rft.au', author);
  return String(query).replaceAll('+', '%20');
}
