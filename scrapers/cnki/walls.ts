import type { CheerioAPI } from 'cheerio';
import type { Page } from 'playwright';
import type { Wall } from '../contract.ts';
import type { Site } from '../kit/drive/ask.ts';
import { EVERY_REQUEST } from '../kit/drive/traffic.ts';
import type { CnkiSelectors } from './selectors.ts';
import { wallAt } from './urls.ts';

/** Every ordinary mainland page holds the slider, parked far above the window. */
export function showsChallenge($: CheerioAPI, selectors: CnkiSelectors): boolean {
  const slider = $(selectors.wallSlider);
  const isSliderInView =
    Number.parseFloat(slider.css('top') ?? '') >= 0 &&
    slider.css('opacity') !== '0' &&
    slider.css('display') !== 'none';
  return isSliderInView || $(selectors.wallChallenge).length > 0;
}

/** A tab in the middle of a navigation is judged by its address alone. */
function shownWall(page: Page, selectors: CnkiSelectors): Promise<Wall | undefined> {
  return page
    .evaluate((css): Wall | undefined => {
      const [challenge, login] = [`${css.wallChallenge}, ${css.wallSlider}`, css.wallLogin].map((selector) =>
        [...document.querySelectorAll(selector)].some((element) => {
          const box = element.getBoundingClientRect();
          const isParked = box.bottom + scrollY < 0 || box.right + scrollX < 0;
          return (
            !isParked && box.height > 0 && element.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true })
          );
        }),
      );
      if (challenge) return 'challenge';
      const content = [css.searchBox, css.searchExpertBox, css.listRow, css.detailTitle].join(', ');
      // A page's header, with its sign-in form, is parsed before its content.
      return login && document.readyState !== 'loading' && !document.querySelector(content) ? 'login' : undefined;
    }, selectors)
    .catch(() => wallAt(page.url()));
}

export const siteOf = (selectors: CnkiSelectors): Site => ({
  ...EVERY_REQUEST,
  wallAt,
  shownWall: (page) => shownWall(page, selectors),
});
