/** The search and list selectors are from a real page (2026-10); the detail page's are published ones. */
export const SELECTORS = {
  /** The box for searching within results has the same placeholder. */
  searchBox: '.search-input input.el-input__inner',
  /** `button.s-btn` also matches buttons in a hidden dialog. */
  searchButton: 'button[data-warden-event-id="search-button"]',
  searchFieldList: '.search-input .object-box',
  searchField: 'li.obj-li',
  searchTypeTab: '.search-type [data-warden-event-id="tab-change"] .menuTitle',
  searchSort: 'span.conditionCss',
  searchSortChosen: 'span.conditionCss.activeCondition',
  /** Filled by script, in markup that is not known: its years are found by their text. */
  searchFacets: '#search_agg',
  searchWithinBox: '.sed-search input',
  searchWithinFieldList: '.sed-search .el-dropdown-link',
  /** Element UI's own class: the list is empty in the page as served. */
  searchWithinField: '.el-dropdown-menu__item',
  searchWithinKeep: '[data-warden-event-id="second-search"]',
  searchWithinRemove: '[data-warden-event-id="second-filter"]',

  listRow: '#search_container .content-arrange > div.item',
  listTotal: '.filter-count font',
  listPage: '.el-pagination ul.el-pager li.number',
  listActivePage: '.el-pagination ul.el-pager li.number.active',
  listNext: '.el-pagination button.btn-next',
  listPageSizes: '.pageSelect',
  /** Element UI moves an open list to the end of the page. */
  listPageSize: 'li.el-select-dropdown__item',

  /** Empty as served; script fills it. */
  rowTitle: '.searchTitle a.title',
  rowFirstLine: '.firstLine',
  rowAuthor: '.firstLine .author-name',
  rowMoreAuthors: '.firstLine .hiddenCss',
  rowVenue: '.hoverSource',
  rowSchool: '.firstLine a[href*="/organization/"]',
  rowAffiliation: '.organ-name',
  rowAbstract: 'span.abstr',
  rowKeyword: '.six-wrap font.select_hover',
  rowCitedBy: '.quantitativeData font',

  detailTitle: '.detail-left-title span.font-size24',
  detailRow: '.mainContainerDataList-item, .horizontalData-f',
  detailLabel: '.Container-item-title, .horizontalData-name',
  detailJournalBox: '.journal-content',

  /** Healthy pages load the slider's script, so only a slider on show counts. */
  wallChallenge: '#aliyunCaptcha-sliding-wrapper, #aliyunCaptcha-sliding-slider',
  wallLogin: 'input[type="password"]',
} as const;

export type SelectorName = keyof typeof SELECTORS;
export type CqvipSelectors = Readonly<Record<SelectorName, string>>;
