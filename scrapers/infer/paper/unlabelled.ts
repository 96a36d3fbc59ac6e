import { hasHan } from '../../../src/paper/fold.ts';
import type { PaperRecord } from '../../../src/paper/record.ts';
import { cleanText, splitList, withoutEmpty } from '../../kit/text/clean-text.ts';
import { readAffiliations } from '../../kit/text/people.ts';
import { readDoi } from '../../kit/text/values.ts';
import { splitLabel } from '../labels.ts';
import { citationIn, dateIn, isDate, isInstitution, namesIn, type Placement } from '../shapes.ts';
import { bylineAt, bylineBelow } from './byline.ts';
import { type Line, labelIn } from './lines.ts';

const LINES_OF_HEAD = 25;

export const isParagraph = (line: Line): boolean =>
  line.text.length > (hasHan(line.text) ? 80 : 220) && !bylineAt([line]);

/** Whether a line is a citation and no sentence, address or other paper. */
export function placementIn(text: string): Placement | undefined {
  const found = citationIn(text);
  const hasNumbers = found.issue || (found.volume && (found.pages || found.year));
  return hasNumbers && text.length < 200 && !/[。？]|\[[JMCD]\]/.test(text) ? found : undefined;
}

/** What follows the title in a line such as `Roe A. Title[J]. Venue, 2020, 3(1): 1-9. doi:…`, wherever it stands. */
export function selfCitation(lines: Line[], title: string): Partial<PaperRecord> {
  for (const { text } of lines) {
    const at = text.toLowerCase().indexOf(title.toLowerCase());
    const after = text.slice(at + title.length);
    if (at < 3 || text.length > 1500 || !/^ ?[.．,([［"”]/.test(after)) continue;
    const rest = after.replace(/^(?:[\s.．,"”]|[[［][A-Z/]{1,5}[\]］])+/, '');
    const before = splitLabel(text.slice(0, at))?.value ?? text.slice(0, at);
    const authors = /等|et al/.test(before) ? undefined : namesIn(before.replace(/[(（]?\d{4}.*|[,，"“\s]{1,5}$/, ''));
    const found = { authors, year: dateIn(before).year, ...placementIn(rest), doi: readDoi(rest) };
    if (found.doi || found.volume || found.issue) return withoutEmpty(found);
  }
  return {};
}

const BARE_DOI = /^(?:doi\b[:：]? ?)?(?:https?:\/\/(?:dx\.)?doi\.org\/)?10\.\d{4,9}\/\S+$/i;
const JOURNAL =
  /^(?:\p{sc=Han}{2,14}(?:学报|杂志)(?:[(（].{2,10}[)）])?|(?:\w+ ){0,2}Journal of [\w &,-]+|(?!About|Th)[\w -]+ (?:Magazine|Letters|Quarterly))(?=[ .]*$)/u;
const PUBLISHED = /^(?:first )?(?:published|posted|issued|submitted on)\b|online first publi|网络首发时间/i;

/** What stands around the title with no label: the byline, institutions, a citation, a date and a DOI. */
export function readHead(above: Line[], below: Line[], title: string): Partial<PaperRecord> {
  const end = below.findIndex((line) => labelIn(line) === 'abstract' || isParagraph(line));
  const head = below.slice(0, end < 0 ? LINES_OF_HEAD : Math.min(end, 200));
  const bylineStart = bylineBelow(head);
  const afterByline =
    bylineStart < 0
      ? []
      : head.slice(bylineStart + 1, bylineStart + 8).filter((line) => !labelIn(line) && !bylineAt([line]));
  const near = [...above.toReversed(), ...head].filter(
    (line) => (labelIn(line) ?? 'volume') === 'volume' && !line.text.includes(title),
  );
  const institutions = afterByline
    .filter(({ text }) => isInstitution(text) && !text.includes('。') && !placementIn(text))
    .flatMap(({ pieces, text }) =>
      pieces.every((piece) => isInstitution(piece.text)) ? pieces.map((piece) => piece.text) : splitList(text),
    );
  const placements = near.flatMap(
    ({ pieces }) => placementIn(cleanText(pieces.map(({ text }) => text).join(' '))) ?? [],
  );
  // A heading above the numbers of an issue names the journal.
  const masthead = above.find(
    (line, at) => line.heading && !placementIn(line.text) && placementIn(above[at + 1]?.text ?? ''),
  );
  const dated = near.find(({ text }) => PUBLISHED.test(text.replace(/^\W/, '')) || (isDate(text) && !/:/.test(text)));
  const dois = [...near, ...head].flatMap(({ text, pieces }) => {
    const bare = [text, ...pieces.map((piece) => piece.text.trim())].find((one) => BARE_DOI.test(one));
    return readDoi(placementIn(text) ? text : text.length < 200 ? bare : undefined) ?? [];
  });
  const [doi, ...otherDois] = new Set(dois);
  return withoutEmpty({
    authors: bylineStart < 0 ? undefined : bylineAt(head.slice(bylineStart)),
    ...readAffiliations(institutions),
    venue:
      near.map(({ pieces }) => JOURNAL.exec(cleanText(pieces[0]?.text))?.[0].trim()).find(Boolean) ?? masthead?.text,
    ...(placements.some(({ year }) => year) ? {} : dateIn(dated?.text ?? '')),
    ...Object.assign({}, ...placements.toReversed()),
    doi: otherDois.length === 0 ? doi : undefined,
  });
}
