/** `row…` selectors are relative to a row of either view. The misspellings are the site's. */
export const SELECTORS = {
  listRow: 'table.listTable tr, #liebiaoDivId > table > tbody > tr',
  listAbstractRow: '#zhaiyaoDivId dl, .dataListDiv.zyCon .listOne',
  listNext: 'a[rel~=next], a[title=下一页]',
  listPageLink: ':is([class*=pagin i], [class*=pager i], [class=page], [id*=page i]) a',

  rowTitle: 'td:nth-child(2) a, dt a',
  rowAuthors: 'td:nth-child(3)',
  rowVenue: 'td:nth-child(4)',
  rowIssue: 'td:nth-child(6), span.fr.marginLfet',
  rowCitations: 'td:nth-child(7)',
  rowAbstract: 'dd.detal',

  detailTitle: 'h1.F_titel',
  detailTitleInput: '#articleTitle',
  detailEnglishTitle: '.title_translate',
  detailAuthors: 'p.F_name',
  detailRow: '[class^="Fmian"] tr',
  detailLine: '#generateCatalog_1, #other > p, p[data-meta-name=doi]',
  detailAffiliations: '.Fmian1 td:nth-child(2)',
  detailVenue: 'a.jourName',
  detailCitation: '#GBTInputId, input.GBTInputId',
  detailAbstract: '#generateCatalog_0',

  wallLogin: 'input[type=password]',
  wallChallenge: 'form[action*=processVerify], img[src*=processVerify], form[action*=antispider]',
};

export type SelectorName = keyof typeof SELECTORS;
export type ChaoxingSelectors = Readonly<Record<SelectorName, string>>;
