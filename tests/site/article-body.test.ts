import { expect, test } from 'vitest';
import { scoreOf, zytePages } from '../../bench/support/zyte-pages.ts';
import { readSavedPage } from '../../src/site/article/read-article.ts';
import { hasShared, NO_SHARED } from '../support/shared.ts';

const DATED = '<meta property="article:published_time" content="2023-05-06">';
const PARAGRAPHS = ['ferry', 'harbour', 'lighthouse', 'market', 'school', 'bridge'].map(
  (thing) =>
    `The council met on Tuesday to talk about the ${thing}, and agreed, after a long debate, to repair it before the winter.`,
);
const [OPENING, CLOSE] = [PARAGRAPHS.slice(0, 3), PARAGRAPHS.slice(3)];
const tagged = (texts) => texts.map((text) => `<p>${text}</p>`).join('');
const linesIn = (html, head = DATED) =>
  readSavedPage(
    Buffer.from(`<title>Repairs agreed</title>${head}<main><h1>Repairs agreed</h1>${html}</main>`),
    'a.html',
  ).text.split('\n');
const around = (middle, end = '') =>
  `<div class="entry-content">${tagged(OPENING)}${middle}${tagged(CLOSE)}${end}</div>`;
const NOISE = 'The old pier, seen from the hill, on a calm morning in the spring.';

test.each([
  `<figure><img src="a.png"><figcaption>${NOISE}</figcaption></figure>`,
  `<div class="inlineImageCaption"><p>${NOISE}</p></div>`,
  `<div class="newsletter-box"><p>${NOISE}</p></div>`,
  '<p>Related: <a href="/b">How the pier was built</a></p>',
  '<p><a href="/b">TEN PIERS TO SEE THIS YEAR</a></p>',
  '<p>- Advertisement -</p>',
  `<div class="image top"><img src="a.png"><p>${NOISE}</p></div>`,
])('an article leaves out %s', (html) => {
  expect(
    linesIn(around(html, '<p>Follow us on Twitter.</p><p><a href="/c">Why the old pier was closed</a></p>')),
  ).toEqual(PARAGRAPHS);
});

test.each([
  [`<div class="social-embed"><blockquote><p>${NOISE}</p></blockquote></div>`, [NOISE]],
  ['<figure><table><tr><td>Ferry<td>12</table></figure>', ['Ferry 12']],
  [
    `<section id="related-work"><h2 id="related-work-1">Related work</h2><p>${NOISE}</p></section>`,
    ['Related work', NOISE],
  ],
  ['<pre><span class="comment"># Share this</span></pre>', ['# Share this']],
  ['<p>It is <ruby><rb aria-hidden="true">码头</rb><rp>(</rp><rt>mǎtóu</rt><rp>)</rp></ruby>.</p>', ['It is 码头.']],
  [
    '<p>So <span class="katex"><span><math><semantics><mrow><mfrac><mn>1</mn><mn>2</mn></mfrac><mo>=</mo><msup><mi>x</mi><mn>2</mn></msup></mrow><annotation>\\frac</annotation></semantics></math></span><span aria-hidden="true">21=x2</span></span> holds.</p>',
    ['So 1/2=x^2 holds.'],
  ],
  [
    '<p>So <span style="display: none"><math><mi>y</mi></math></span><img aria-hidden="true"> holds.</p>',
    ['So y holds.'],
  ],
  [
    `<p>Ann <span class="tooltip">Lee<span class="tooltip-card">${NOISE} ${NOISE}</span></span> spoke.</p>`,
    ['Ann Lee spoke.'],
  ],
])('an article keeps the text of %s', (html, lines) => {
  expect(linesIn(around(html))).toEqual([...OPENING, ...lines, ...CLOSE]);
});

test.each([
  [
    'hidden until a script runs',
    `<div style="visibility: hidden; opacity: 0">${tagged(PARAGRAPHS)}</div><div>Like</div>`,
  ],
  ['under a dialog', `<div aria-hidden="true">${tagged(PARAGRAPHS)}</div>`],
  ['named like an advert', `<div>${PARAGRAPHS.map((text) => `<p class="ad-break">${text}</p>`).join('')}</div>`],
  [
    'split among boxes',
    [PARAGRAPHS.slice(0, 1), PARAGRAPHS.slice(1)]
      .map((part) => `<div><div><div class="story-text">${tagged(part)}</div></div></div>`)
      .join(''),
  ],
])('a body that is %s is whole', (_name, html) => {
  expect(linesIn(html)).toEqual(PARAGRAPHS);
});

test('a closing link to a file stays', () => {
  expect(linesIn(around('', '<p><a href="/a.pdf">The minutes of the meeting in full</a></p>'))).toHaveLength(7);
});

test('an undated page that calls itself an article is one, unless that would lose code', () => {
  const head = '<meta property="og:type" content="article">';
  expect(linesIn(`${around('')}<ul><li><a href="/b">Next story</a></ul>`, head)).toEqual(PARAGRAPHS);
  expect(linesIn(`${around('')}<div class="share"><pre>run</pre></div>`, head)).toEqual([...PARAGRAPHS, 'run']);
});

test("some pages of Zyte's benchmark score above the target", ({ skip }) => {
  skip(!hasShared, NO_SHARED);
  const pages = zytePages()
    .filter(({ isHeldOut }) => !isHeldOut)
    .slice(0, 6);
  const found = pages.map(({ name, url, text, bytes }) => ({ text, found: readSavedPage(bytes(), name, url).text }));
  expect(scoreOf(found).f1).toBeGreaterThan(0.965);
  expect(scoreOf([{ text: 'a b c d e', found: 'a b c d x y z' }])).toMatchObject({ precision: 0.25, recall: 0.5 });
}, 60_000);
