/** How pagers are commonly marked up. A browser and cheerio both read these selectors. */
export const PAGER = {
  next: `:is([class*="pagin"], [class*="pager"], [class*="paging"], [class*="laypage"])
    :is([class*="next"], [rel="next"], [aria-label*="next" i]), [aria-label="next page" i]`,
  disabled: '[disabled], [aria-disabled="true"], .disabled, [class$="-disabled"], [class*="-disabled "]',
};
