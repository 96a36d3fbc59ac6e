import { splitList } from '../../../../scrapers/kit/text/clean-text.ts';
import { COLUMN_NAMES } from '../../../paper/column-names.ts';
import { COLUMNS, halvesOf } from './columns.ts';
import { type Notation, TagTable } from './tag-table.ts';

/** Where a name ends and the next starts with nothing between them. `McDonald` and `DeWitt` are one word. */
const NAME_JOINT =
  /(?<=[\p{Ll})]|[JS]r\.)(?<!(?:^|[ -])(?:Ma?c|D[aeiu]|Del|L[aeo]|V[ao]n|Fitz|[AE]l|Abd[eu]l))(?=\p{Lu})/u;

/** Springer runs its authors together: `Ann LeeBo Wu`. A name has two words at least, so `XiaoLong Wu` is one. */
function partedNames(text: string): string {
  if (/[,;]/.test(text)) return text;
  const names: string[] = [];
  for (const piece of text.split(NAME_JOINT)) {
    const isNext = names.at(-1)?.includes(' ') ?? true;
    names.push(isNext ? piece : `${names.pop()}${piece}`);
  }
  if (names.length > 1 && !names.at(-1)?.includes(' ')) names.push(names.splice(-2).join(''));
  return names.map((name) => name.replace(/^(?:(?:Prof|Dr|Assoc|Asst|Ing)\.[ -]*)+/, '')).join('; ');
}

/** Dimensions' `Lee, Ann (Sea Lab; Salt College)` as Web of Science has it: `[Lee, Ann] Sea Lab; [Lee, Ann] Salt College`. */
const bracketedPlaces = (text: string): string =>
  [...text.matchAll(/(?:^|; )([^;()]{1,100}) \(((?:[^()]|\([^()]{0,200}\)){0,2000})\)/g)]
    .flatMap(([, name, places = '']) => splitList(places).map((place) => `[${name}] ${place}`))
    .join('; ');

export const EMBASE_TABLE: Notation = {
  table: COLUMNS,
  source: 'embase',
  unused: /^(?:drug|device|cas|molecular|embase|summary|clinical|pui)/i,
  tidy: (key, value) => (key.startsWith('emtree') ? value.replace(/, (?![^(]{0,200}\))/g, ';') : value),
};

/** The columns that only one database's table has, and how that table is read. */
const DATABASES: [keys: string[], notation: Partial<Notation>][] = [
  [['来源库'], { source: 'cnki' }],
  // The English half of `PageCount-页码`.
  [
    ['srcdatabase', 'pagecount'],
    { table: new TagTable(COLUMN_NAMES, { pages: `${COLUMN_NAMES.all.pages} PageCount` }) },
  ],
  [['核心类型'], { source: 'wanfang' }],
  [['学位年度'], { source: 'wanfang' }],
  [['题名', '刊名', '作者单位'], { source: 'wanfang' }],
  [['pmid', 'journalbook'], { source: 'pubmed' }],
  [['embaselink'], EMBASE_TABLE],
  [['documenttitle', 'documentidentifier'], { source: 'ieee' }],
  [
    ['authorsprimary'],
    {
      tidy: (key, value) =>
        key === 'authorsprimary' ? value.replace(/,null\b/g, '').replace(/,(?=\S)/g, ', ') : value,
    },
  ],
  // ACM calls everything an article.
  [
    ['booktitle', 'confloc'],
    {
      table: new TagTable(COLUMN_NAMES, {
        type: '',
        venue: 'journal booktitle',
        proceedings: 'booktitle',
        place: 'conf_loc',
      }),
      tidy: (key, value) => (key === 'author' ? value.replaceAll(' and ', ';') : value),
    },
  ],
  // Publish or Perish copies Google Scholar's cut lists of authors, and its labels for a link, such as PDF.
  [
    ['cites', 'gsrank'],
    {
      tidy(key, value) {
        if (key === 'type') return value.replace(/^(?:pdf|html|doc|citation)$/i, '');
        return key === 'authors' ? value.replace(/,? ?(?:…|\.{3})$/, ', et al.') : value;
      },
    },
  ],
  [['lensid'], { source: 'lens' }],
  [
    ['publicationid', 'pubyear'],
    { source: 'dimensions', tidy: (key, value) => (key === 'authorsrawaffiliation' ? bracketedPlaces(value) : value) },
  ],
  [['storeid', 'pubtitle'], { source: 'proquest' }],
  // Its "Publication Type" is a letter.
  [['utuniquewosid'], { table: new TagTable(COLUMN_NAMES, { publicationTypes: 'DocumentType' }) }],
  [
    ['itemtitle', 'itemdoi'],
    { source: 'springer', tidy: (key, value) => (key === 'authors' ? partedNames(value) : value) },
  ],
  [
    ['plink'],
    {
      source: 'ebsco',
      tidy: (key, value) =>
        key === 'publicationdate' ? value.replace(/^(\d\d?)\/(\d\d?)\/(\d{4})$/, '$3-$1-$2') : value,
    },
  ],
  ...['authorshipsauthordisplayname', 'authorshipsrawauthorname', 'idsopenalex'].map(
    (key): [string[], Partial<Notation>] => [
      [key],
      {
        source: 'openalex',
        // It has a hundred columns more, named by their place in its JSON.
        unused: /[._]|^(?:fwci|versions|datasets)$/,
        tidy: (key, value) => (/^(?:authorships|keywords|mesh|grants)/.test(key) ? value.replaceAll('|', ';') : value),
      },
    ],
  ),
];

/** How to read a table with these columns. */
export function tableNotation(names: string[], keys: string[]): Notation {
  if (names.some((name) => halvesOf(name).join() === '题名,title')) return { table: COLUMNS, source: 'cnki' };
  return { table: COLUMNS, ...DATABASES.find(([own]) => own.every((key) => keys.includes(key)))?.[1] };
}
