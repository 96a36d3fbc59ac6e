import { isProse } from './find-body.ts';
import { type Box, type Line, lengthOf, pathTo, standsIn } from './lines-of.ts';

const anyOf = (words: string): RegExp => new RegExp(`\\b(${words.trim().split(/\s+/).join('|')})s?\\b`);

const ASIDE_TAG = /^(ASIDE|FIGCAPTION|FOOTER|HEADER|NAV|TIME)$/;
/** The words by which sites name what stands in or around an article and is no part of it. */
const ASIDE_NAME = anyOf(`
  \\w*caption credit gallery slideshow carousel slider swiper
  byline dateline timestamp date meta post.?info author bio vcard standfirst dek kicker (read|reading).time
  \\w*breadcrumb nav navigation menu pagination pager sidebar rail footer toolbar tag
  related\\w* recommended recirc\\w* trending popular teaser (read|see).(more|also|next) more.(stories|on|from)
  promo\\w* ad advert\\w* sponsor\\w* cta newsletter subscribe subscription sign.?up donate donation
  share sharing sharedaddy follow comment rating copyright disclaimer disclosure cookie print nocontent`);
const NOTE_NAME = /\b(note|footnote|admonition|warning|tip|caution)s?\b/;
const PICTURE_NAME = /^(?!.*(text|body)).*\b(image|img|photo|picture|video)\b/;
const MAX_CAPTION_LENGTH = 350;
const BODY_NAME = /\b(article|entry|post|story|news|blog) ?(body|content|text)\b/;
/** Whatever these hold is quoted or tabulated on purpose. */
const EXHIBIT = /^(BLOCKQUOTE|PRE|TABLE)$/;
const HEADING = /^H\d$/;
const PARAGRAPH = /^(P|H[2-6]|[UOD]L|BLOCKQUOTE|PRE|TABLE)$/;
const HOLDER = /^(ARTICLE|DIV|MAIN|SECTION|SPAN|TD)$/;
const SEQUEL_NAME = /body|text|article|story|paragraph/;
const MAX_SEQUEL_STEPS = 3;
const MAX_SIGNPOST_LENGTH = 250;
const FILE = /\.(pdf|docx?|xlsx?|pptx?|csv|zip|rar)\b/i;
const POINTER =
  /^\W*((related|read|see|also|more|watch|recommended|don.t miss|must read|up next)\b[\w ]{0,16}|(相关|延伸|推荐)(阅读|新闻|链接|报道))[:：|>»]/i;
const LABEL =
  /^[\s\p{P}]*(advert(isement)?|sponsored|share this\b.{0,12}|(story|article) continues.{0,24}|continue reading.{0,12}|(read |see )?more|related( (articles|stories|posts|news))?|don.t miss|you (may|might) also like|comments|广告)[\s\p{P}]*$/iu;
const PICTURE_CREDIT = /^\W*(photo|image|picture)s?( credits?| source)?(:| by | courtesy )|[/|] ?getty images\W*$/i;
const SHOUT = /^[^\p{Ll}\p{Lo}]*\p{Lu}{2,} \p{Lu}{2,} [^\p{Ll}\p{Lo}]*$/u;
const APPEAL =
  /^\W*(follow|like|join|subscribe|sign up|click here|download|get)\b.{0,120}\b(twitter|facebook|instagram|youtube|newsletters?|inbox)\b|\bfollow (us|him|her|me|them) (on|at)\b|\b(sign up|subscribe) (for|to) our\b/i;

/** The words of a box's class, `itemprop` and id. */
function nameOf({ element, tag }: Box): string {
  const classes = element.getAttribute('class') ?? '';
  // The id of a section repeats its heading, as in "related-work".
  const id = HEADING.test(tag) || tag === 'SECTION' || classes === 'section' ? '' : element.getAttribute('id');
  return (
    `${classes} ${element.getAttribute('itemprop') ?? ''} ${id ?? ''}`
      // These say what a post is about, or what stands beside it.
      .replace(/(?<!\S)(tag|category|has|no|with|is)-\S+/g, '')
      .replace(/([a-z])([A-Z])|[-_\d]+/g, '$1 $2')
      .toLowerCase()
      .trim()
  );
}

/** How much of the lines' text each box holds, from 0 to 1. */
function sharesOf(lines: Line[]): Map<Box, number> {
  const whole = lengthOf(lines) || 1;
  const shares = new Map<Box, number>();
  for (const line of lines) {
    const share = lengthOf([line]) / whole;
    for (const box of pathTo(line.box)) shares.set(box, (shares.get(box) ?? 0) + share);
  }
  return shares;
}

/** Tells the lines that stand in a caption, a byline, a promotion or the like. */
function asideTest(chosen: Line[]): (line: Line) => boolean {
  const shares = sharesOf(chosen);
  const whole = lengthOf(chosen);
  const namedShares = new Map<string, number>();
  for (const [box, share] of shares) {
    const kind = `${box.tag} ${nameOf(box)}`;
    namedShares.set(kind, (namedShares.get(kind) ?? 0) + share);
  }
  const known = new Map<Box, boolean>();
  const isAside = (box: Box): boolean => {
    if (!known.has(box)) {
      const name = nameOf(box);
      const isMarked = (ASIDE_TAG.test(box.tag) && !NOTE_NAME.test(name)) || ASIDE_NAME.test(name);
      // Boxes that hold half of the text between them are the article, whatever they are called.
      known.set(box, isMarked && (namedShares.get(`${box.tag} ${name}`) ?? 0) < 0.5);
    }
    return known.get(box) === true;
  };
  const isPicture = (box: Box): boolean =>
    box.tag === 'FIGURE' ||
    (box.tag === 'DIV' && (shares.get(box) ?? 0) * whole < MAX_CAPTION_LENGTH && PICTURE_NAME.test(nameOf(box)));
  return ({ box }) => {
    const path = pathTo(box).filter((one) => (shares.get(one) ?? 0) < 0.5);
    const exhibitAt = path.findIndex(({ tag }) => EXHIBIT.test(tag));
    if (exhibitAt >= 0) return path.slice(0, exhibitAt).some(isAside);
    return path.some((one) => isPicture(one) || isAside(one));
  };
}

/** It sends the reader elsewhere, or names a picture or an advert. */
function isSignpost(line: Line): boolean {
  const { text, linkShare } = line;
  if (text.length > MAX_SIGNPOST_LENGTH || standsIn(line, EXHIBIT)) return false;
  return (
    LABEL.test(text) ||
    PICTURE_CREDIT.test(text) ||
    (linkShare > 0.4 && POINTER.test(text)) ||
    (linkShare > 0.9 && SHOUT.test(text))
  );
}

/** A paragraph that is only a link with a headline's length. A link to a file is an attachment. */
function isTeaser(line: Line): boolean {
  const href = pathTo(line.box)
    .findLast(({ tag }) => tag === 'A')
    ?.element.getAttribute('href');
  return !!href && !FILE.test(href) && /(\S+ ){4}/.test(line.text) && !standsIn(line, /^(LI|TR|BLOCKQUOTE)$/);
}

/** No article ends in a plea for followers, in other stories, or in the heading of something that was left out. */
const isTail = (line: Line): boolean =>
  (line.text.length < MAX_SIGNPOST_LENGTH && APPEAL.test(line.text)) ||
  isTeaser(line) ||
  (standsIn(line, HEADING) && !isProse(line));

/** The innermost box that holds nearly all of the prose, or most of it if the site names it as the body. */
function coreOf(lines: Line[]): Box | undefined {
  const prose = lines.filter((line) => isProse(line) || (line.linkShare < 0.5 && standsIn(line, /^(LI|PRE|TR)$/)));
  return [...sharesOf(prose)].findLast(
    ([box, share]) =>
      share > 0.7 && HOLDER.test(box.tag) && ((share > 0.9 && prose.length > 2) || BODY_NAME.test(nameOf(box))),
  )?.[0];
}

/** A body may go on in a second box like the first, or in paragraphs beside it. */
function isOfCore(line: Line, core: Box): boolean {
  const peer = pathTo(line.box)[core.depth];
  if (!peer || peer === core) return peer === core;
  const isSibling = peer.parent === core.parent;
  if (isSibling && PARAGRAPH.test(peer.tag)) return true;
  return peer.tag === core.tag && nameOf(peer) === nameOf(core) && (isSibling || nameOf(core) !== '');
}

/** Sites split a body around adverts and pictures, into boxes of one name that stand close together in one article. */
function isInSequel(line: Line, core: Box): boolean {
  const [path, corePath] = [pathTo(line.box), pathTo(core)];
  const fork = corePath.findIndex((box, depth) => box !== path[depth]);
  if (fork < 0 || core.depth - fork > MAX_SEQUEL_STEPS || !isProse(line)) return false;
  const isAlike = (box: Box): boolean => box.tag !== 'ARTICLE' && box.tag === path[box.depth]?.tag;
  return (
    corePath.slice(fork).every(isAlike) &&
    path[core.depth + 1]?.tag === 'P' &&
    isOfCore(line, core) &&
    SEQUEL_NAME.test(nameOf(core))
  );
}

/**
 * Readability finds where an article is, but takes captions, bylines and promotions with it, and drops quoted posts,
 * tables and headings. `chosen` is its choice among a page's `lines`.
 */
export function trimBody(chosen: Line[], lines: Line[]): Line[] {
  const isAside = asideTest(chosen);
  const isOwn = (line: Line): boolean => !isAside(line) && !isSignpost(line);
  const own = chosen.filter(isOwn);
  // In a story told in pictures, the captions are the text.
  if (lengthOf(own) < lengthOf(chosen) / 5) return chosen;
  const core = coreOf(own);
  const kept = new Set(core ? own.filter((line) => isOfCore(line, core)) : own);
  const [first, last] = [lines.findIndex((line) => kept.has(line)), lines.findLastIndex((line) => kept.has(line))];
  const isMissed = (line: Line, at: number): boolean => {
    if (core && isInSequel(line, core)) return isOwn(line);
    const [holder, ...inner] = core && at > first ? pathTo(line.box).slice(core.depth) : [];
    if (!holder || holder !== core || !isOwn(line)) return false;
    if (at > last) return inner.some(({ tag }) => tag === 'BLOCKQUOTE' || tag === 'PRE');
    const block = inner.find(({ tag }) => tag !== 'SECTION');
    return (
      inner.some(({ tag }) => EXHIBIT.test(tag)) ||
      ((line.linkShare < 0.9 || HEADING.test(block?.tag ?? '')) && PARAGRAPH.test(block?.tag ?? ''))
    );
  };
  const body = lines.filter((line, at) => kept.has(line) || isMissed(line, at));
  return body.slice(0, body.findLastIndex((line) => !isTail(line)) + 1 || undefined);
}
