import { type Citation, readCitation, readMedicalCitation } from '../../../../scrapers/kit/text/citation.ts';
import { sourceNamed } from '../../../../scrapers/source-named.ts';
import { hasHan } from '../../../paper/fold.ts';
import type { PaperRecord } from '../../../paper/record.ts';
import type { Message } from '../../../words/message.ts';
import type { TagValues } from '../tag-values.ts';
import { readSavedDate, readSavedPages, wholeNumber } from './read-numbers.ts';

type Placement = Pick<
  PaperRecord,
  'venue' | 'venueEn' | 'date' | 'year' | 'volume' | 'issue' | 'pages' | 'onlineFirst'
>;

function readVenue(values: TagValues): Citation {
  const [first = '', second = ''] = values.list('venue');
  // Scopus's "Source" column names Scopus itself.
  if (values.every('provider').includes(first) && sourceNamed(first)) return { venue: '' };
  const citation = values.first('citation');
  const medical = readMedicalCitation(citation || first);
  if (medical) return citation && first ? { ...medical, venue: first } : medical;
  const numbers = (values.has('年代卷期') || values.has('年卷期')) && readCitation(citation);
  if (numbers) return { ...numbers, venue: first };
  const labelled = ['刊名', '出处', '来源', '期刊'].some((key) => values.has(key));
  const cited = labelled && !values.has('年') ? readCitation(first) : undefined;
  if (cited?.venue && (cited.issue || cited.volume || /[,，] ?\d{4}$/.test(first))) return cited;
  // Wanfang gives the journal twice, in Chinese and in English.
  return { venue: first, venueEn: values.first('venueEn') || (hasHan(first) && !hasHan(second) ? second : '') };
}

function readPageRange(values: TagValues): string {
  const [first, last] = [wholeNumber(values.first('firstPage')), wholeNumber(values.first('lastPage'))];
  const range = first && last && first !== last && !first.includes('-') ? `${first}-${last}` : first || last;
  return wholeNumber(values.first('pages')) || range || values.first('articleNumber');
}

/** Where and when a paper appeared. */
export function readPlacement(values: TagValues, source: string | undefined, warnings: Message[]): Placement {
  const cited = readVenue(values);
  const stated = readSavedDate(wholeNumber(values.first('year')) || (cited.date ?? ''));
  const dated = readSavedDate(values.first('date') || (cited.date ?? ''), stated.year);
  for (const { doubt } of [stated, dated]) if (doubt) warnings.push(doubt);
  const year = stated.year ?? dated.year;
  const volume = wholeNumber(values.first('volume')) || cited.volume;
  const issue = wholeNumber(values.first('issue')) || cited.issue;
  const pages = readSavedPages(readPageRange(values) || (cited.pages ?? ''));
  // Outside an issue, CNKI numbers pages from 1, or gives only how many there are. So do all for a thesis.
  const isLoose = source === 'cnki' && !volume && !issue && !values.lacksColumn('issue');
  const isCount = (isLoose || values.type === 'thesis') && /^[1-9]\d*$/.test(pages ?? '');
  const isEarly = isLoose && values.type === 'journal' && (isCount || !!pages?.startsWith('1-'));
  return {
    venue: cited.venue,
    venueEn: cited.venueEn,
    // A date in another year than the issue's is that of the online version.
    date: [dated, stated].find((read) => read.year === year && read.date?.includes('-'))?.date,
    year,
    volume,
    issue,
    pages: isCount ? undefined : pages,
    onlineFirst:
      isEarly ||
      values
        .every('notes')
        .some((note) => /^aheadofprint$|(?:^|; )online first$|early access|^article in press$/i.test(note)),
  };
}
