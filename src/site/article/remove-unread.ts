const UNREAD_TAG = /^(script|style|noscript|template|svg|select|textarea|iframe|object|video|audio|rt|rp)$/;
/** A heading's own link, an icon's name, and words meant for screen readers. */
const UNREAD_CLASS =
  /(^|\s)(headerlink|header-anchor|material-icons|sr-only|visually-?hidden|screen-reader-text)(\s|$)/;
const HOVER_CARD = /tooltip|popover|popup|rollover|hover-?card/i;
/** The head of a part that folds away says something, such as a question or an API's operation. Other buttons do not. */
const FOLD_HEAD = ':is(h2, h3, h4, h5, h6, dt) > button[aria-expanded], button[aria-expanded]:has(div, p)';

const lettersIn = (element: Element): number => element.textContent.replace(/\s+/g, '').length;

/** MathML on one line, so that a half does not read as 12. */
function formulaOf(element: Element): string {
  if (element.localName.startsWith('annotation')) return '';
  if (!element.firstElementChild) return element.textContent.trim();
  const parts = [...element.children].map(formulaOf);
  const [base, second, third] = parts.map((part) => (/^(.|[\d.]+|\p{L}+)$/u.test(part) ? part : `(${part})`));
  const tag = element.localName;
  if (tag === 'mfrac') return `${base}/${second}`;
  if (tag === 'msup') return `${base}^${second}`;
  if (tag === 'msub' || tag === 'munder') return `${base}_${second}`;
  if (tag === 'msubsup' || tag === 'munderover') return `${base}_${second}^${third}`;
  if (tag === 'msqrt') return `√(${parts.join('')})`;
  if (tag === 'mroot') return `${base}^(1/${second})`;
  return parts.join(tag === 'mtable' ? '; ' : tag === 'mtr' ? ' ' : '');
}

/** MathJax, KaTeX and MediaWiki draw a formula, and keep its MathML in a hidden box beside the drawing. */
function spellOut(math: Element): void {
  const parent = math.parentElement;
  const isWrapped = parent && /^(span|mjx-)/.test(parent.localName) && lettersIn(parent) === lettersIn(math);
  const whole = isWrapped ? parent : math;
  for (const drawing of [whole.previousElementSibling, whole.nextElementSibling])
    if (drawing?.getAttribute('aria-hidden') === 'true') drawing.remove();
  whole.replaceWith(formulaOf(math));
}

function isUnread(element: Element): boolean {
  const tag = element.localName;
  if (tag === 'button') return !element.matches(FOLD_HEAD);
  if (tag !== 'a' && tag !== 'span' && tag !== 'i') return UNREAD_TAG.test(tag);
  const classes = element.getAttribute('class') ?? '';
  if (UNREAD_CLASS.test(classes)) return !element.querySelector('math');
  // The word that opens a card is often named like the card, and holds it.
  const isCard = (one: Element): boolean => HOVER_CARD.test(one.getAttribute('class') ?? '') && lettersIn(one) > 80;
  return tag === 'span' && isCard(element) && ![...element.querySelectorAll('span')].some(isCard);
}

/** Leaves in a page's body only the text that a reader is meant to read. */
export function removeUnread(body: Element): void {
  const formulas: Element[] = [];
  const hidden: Element[] = [];
  const veiled: Element[] = [];
  const walk = (parent: Element): void => {
    for (let element = parent.firstElementChild, next = element; element; element = next) {
      next = element.nextElementSibling;
      if (element.localName === 'math') formulas.push(element);
      else if (isUnread(element)) element.remove();
      else {
        const style = element.getAttribute('style') ?? '';
        if (element.hasAttribute('hidden') || /display: ?none/.test(style)) hidden.push(element);
        else if (/visibility: ?hidden/.test(style) || element.getAttribute('aria-hidden') === 'true')
          veiled.push(element);
        walk(element);
      }
    }
  };
  walk(body);
  formulas.forEach(spellOut);
  // A page saved before its scripts ran, or under a dialog, may have its text hidden. Readability would skip it.
  const show = (element: Element): void => {
    for (const name of ['hidden', 'style', 'aria-hidden']) element.removeAttribute(name);
  };
  const allLetters = hidden.length > 0 ? lettersIn(body) : 0;
  for (const element of hidden) {
    if (lettersIn(element) < allLetters * 0.7) element.remove();
    else show(element);
  }
  const long = veiled.filter((element) => lettersIn(element) > 50);
  const shownLetters = long.length > 0 ? lettersIn(body) : 0;
  for (const element of long) if (lettersIn(element) > shownLetters * 0.3) show(element);
}
