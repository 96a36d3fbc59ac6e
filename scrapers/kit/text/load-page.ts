import { type CheerioAPI, load } from 'cheerio';
import { Tokenizer } from 'htmlparser2';
import { adapter } from 'parse5-htmlparser2-tree-adapter';
import { RetryError } from '../../../src/errors.ts';
import { say } from '../../../src/words/message.ts';

const MAX_CHARACTERS = 20_000_000;
/** Each takes up to two kilobytes, so size alone does not bound the memory. */
export const MAX_ELEMENTS = 250_000;
const MAX_ATTRIBUTES = 500_000;
/** The parser compares each with all before it. */
const MAX_ATTRIBUTES_A_TAG = 2_000;

/** Counts its calls, and refuses the one past `limit`. */
export function pageCounter(
  limit: number,
  code: 'pageElements' | 'pageElementsAndSigns' | 'pageAttributes' | 'tagAttributes',
): () => void {
  let count = 0;
  return () => {
    if (++count > limit) throw new RetryError(say(code, { limit }));
  };
}

/** Refuses HTML whose tree would take too much memory or time, without building it. A comment counts as an element. */
export function checkPageSize(html: string): void {
  if (html.length > MAX_CHARACTERS) throw new RetryError(say('pageTooLong', { limit: MAX_CHARACTERS }));
  const countElement = pageCounter(MAX_ELEMENTS, 'pageElements');
  const countAttribute = pageCounter(MAX_ATTRIBUTES, 'pageAttributes');
  const pass = (): void => {};
  let countInTag = pass;
  const tokenizer = new Tokenizer(
    { decodeEntities: false },
    {
      onopentagname(): void {
        countElement();
        countInTag = pageCounter(MAX_ATTRIBUTES_A_TAG, 'tagAttributes');
      },
      onattribname(): void {
        countAttribute();
        countInTag();
      },
      oncomment: countElement,
      oncdata: countElement,
      ondeclaration: countElement,
      onprocessinginstruction: countElement,
      onattribdata: pass,
      onattribentity: pass,
      onattribend: pass,
      onopentagend: pass,
      onselfclosingtag: pass,
      onclosetag: pass,
      ontext: pass,
      ontextentity: pass,
      onend: pass,
    },
  );
  tokenizer.write(html);
}

// Chromium's own limit is 512. Far deeper, parsing takes quadratic time and reading overflows the stack.
const MAX_DEPTH = 1000;

/** A site's page or reply, ready to be queried. One that is absurdly large or deep is refused at once. */
export function loadPage(html: string, { sourceCodeLocationInfo = false } = {}): CheerioAPI {
  checkPageSize(html);
  let depth = 0;
  // The parser also makes elements that have no tag, as when it reopens a <b> in each paragraph.
  const countElement = pageCounter(MAX_ELEMENTS, 'pageElements');
  const createElement: typeof adapter.createElement = (...parts) => {
    countElement();
    return adapter.createElement(...parts);
  };
  const onItemPush = (): void => {
    if (++depth > MAX_DEPTH) throw new RetryError(say('pageTooDeep', { limit: MAX_DEPTH }));
  };
  return load(html, {
    sourceCodeLocationInfo,
    treeAdapter: { ...adapter, createElement, onItemPush, onItemPop: () => void depth-- },
  });
}
