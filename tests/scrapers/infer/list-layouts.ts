/** Made-up papers in the manners of real sites, written from memory. */
const TOPICS = ['soil carbon', 'coral reefs', 'wheat rust', 'urban heat', 'river silt', 'bee colonies', 'sea ice'];
const SURNAMES = ['Hale', 'Okafor', 'Lindqvist', 'Moreau', 'Tanaka', 'Castell', 'Brandt', 'Novak', 'Ferris', 'Iyer'];
const GIVEN = ['Ann', 'Ben', 'Cara', 'Dev', 'Eli', 'Faye', 'Gus', 'Hana', 'Ivo', 'Jun'];
const JOURNALS = ['Global Ecology', 'Journal of Field Methods', 'Marine Biology', 'Nature'];
const HAN_TOPICS = ['土壤碳库', '珊瑚礁群落', '小麦条锈病', '城市热岛', '河流泥沙', '蜂群越冬', '海冰范围'];
const HAN_NAMES = ['王小禾', '李明', '张远航', '陈思', '刘一帆', '赵青', '周子墨', '吴桐', '郑晓', '孙立人'];
const HAN_JOURNALS = ['生态学报', '中国农业科学', '地理研究', '海洋通报'];

const papersOf = (topics, names, journals, titleOf, abstractOf) =>
  topics.map((topic, at) => ({
    n: at + 1,
    title: titleOf(topic),
    authors: names.slice(at, at + 1 + ((at + 1) % 3)),
    venue: journals[at % 4],
    year: 2015 + at,
    abstract: abstractOf(topic),
  }));
const english = (name) =>
  papersOf(
    TOPICS,
    SURNAMES.map((surname, at) => name(GIVEN[at], surname)),
    JOURNALS,
    (topic) => `Long-term change in ${topic} under a warming climate`,
    (topic) =>
      `We followed ${topic} at forty sites, and found that change was fastest where winters were mild. `.repeat(2),
  );
const WHOLE = english((given, surname) => `${given} ${surname}`);
const MEDLINE = english((given, surname) => `${surname} ${given[0]}`);
export const CHINESE = papersOf(
  HAN_TOPICS,
  HAN_NAMES,
  HAN_JOURNALS,
  (topic) => `气候变暖背景下${topic}的长期变化`,
  (topic) => `本文在四十个样点对${topic}进行了连续观测，发现冬季温和的地区变化最快，并讨论了可能的原因。`.repeat(2),
);

const each = (items, markup, between = '') => items.map(markup).join(between);
const people = ({ authors }, between = '') =>
  each(authors, (name) => `<a href="/author?name=${name}">${name}</a>`, between);
const link = ({ n, title }) => `<a href="/paper/${n}">${title}</a>`;

/** The menus, facets and picks that stand around a site's content. */
export const pageOf = (content) => `<html><body>
  <div><ul>${each(['Home', 'Journals', 'Books', 'For authors', 'For librarians', 'Help'], (name) => `<li><a href="/${name}">${name}</a></li>`)}</ul></div>
  <div><div><h4>Subject</h4><ul>${each([...TOPICS, ...JOURNALS], (name, at) => `<li><a href="?s=${at}">${name}</a> <span>(${90 - at})</span></li>`)}</ul></div>
  <div>${content}</div>
  <div><h4>Most read</h4><ul>${each(WHOLE.slice(0, 4), (p) => `<li><a href="/top/${p.n}">What we still do not know about ${TOPICS[p.n]}</a><p>${p.authors.join(', ')}</p><p>${p.venue}, 2001</p></li>`)}</ul></div></div>
  </body></html>`;

const layout = (papers, fields, list, row) => ({
  papers,
  fields,
  html: pageOf(list.replace('ROWS', each(papers, row))),
});
const ALL = ['authors', 'venue', 'year'];

export const PAPER_LAYOUTS = {
  'cards with a medical citation': layout(
    MEDLINE,
    ALL,
    '<div><span>1,234</span> results</div><section>ROWS</section>',
    (
      p,
    ) => `<article><div><label>${p.n}</label><button>Cite</button><button>Share</button></div><div>${link(p)}<div><span class="a">${p.authors.join(', ')}.</span>
      <span class="j">${p.venue}. ${p.year} Mar;12(3):45-67. doi: 10.1000/x${p.n}.</span><span class="p">PMID: <span>3100${p.n}123</span></span>${p.n % 2 ? '<span class="f">Free PMC article.</span>' : ''}</div><div>${p.abstract}</div></div></article>`,
  ),
  'dt and dd, with a labelled title': layout(
    WHOLE,
    ['authors'],
    '<div>Total of 7 entries</div><dl>ROWS</dl>',
    (
      p,
    ) => `<dt><a name="i${p.n}">[${p.n}]</a> <a href="/paper/${p.n}">arXiv:2401.0000${p.n}</a> [<a href="/pdf/${p.n}">pdf</a>, <a href="/f/${p.n}">other</a>]</dt>
      <dd><div><div class="t"><span>Title:</span> ${p.title}</div><div class="a">${people(p, ', ')}</div>${p.n % 2 ? `<div class="c"><span>Comments:</span> ${p.n} pages</div>` : ''}<div class="s"><span>Subjects:</span> <span>Machine Learning (cs.LG)</span></div></div></dd>`,
  ),
  'one line of names, venue and year between dashes': layout(
    CHINESE,
    ALL,
    '<span>找到约12,300条相关结果</span><div>ROWS</div>',
    (p) =>
      `<div><h3>${link(p)}</h3><div>${p.abstract}</div><div><span>${people(p, '，')}</span> - <span><a href="/j/${p.n}">《${p.venue}》</a></span> - <span>被引量: <a href="/c">${p.n * 7}</a></span> - <span>${p.year}年</span></div><div><span>来源：</span><a href="/a">知网</a> <a href="/b">万方</a></div></div>`,
  ),
  'a table for each paper, with labels': layout(
    CHINESE,
    ALL,
    '<p>检索结果：共 87 篇</p><div>ROWS</div>',
    (p) =>
      `<table><tr><td><input type="checkbox">${p.n}.</td><td>标题:</td><td>${link(p)}</td></tr><tr><td></td><td>作者:</td><td>${people(p, '; ')}</td></tr><tr><td></td><td>作者单位:</td><td>某某大学第${p.n}附属医院</td></tr><tr><td></td><td>出处:</td><td>${p.venue} ${p.year}; 12(3): 45-49</td></tr></table>`,
  ),
  'a type above the title, and the venue on its own': layout(
    WHOLE,
    ALL,
    '<span>Showing 1–7 of 5,120 results</span><ol>ROWS</ol>',
    (p) =>
      `<li><div><span>Article</span><span>Full access</span></div><h3><a href="/paper/${p.n}"><span>${p.title}</span></a></h3><div><p>${p.abstract}</p></div><div><span>${p.authors.join(', ')}</span> in <a href="/journal/${p.venue.length}">${p.venue}</a></div><span>0${p.n} May ${p.year}</span></li>`,
  ),
  'labels between bars': layout(
    WHOLE,
    ALL,
    '<h1>Showing 1-7 of 880 results for soil</h1><div>ROWS</div>',
    (p) =>
      `<x-item><div><h3>${link(p)}</h3><p>${each(p.authors, (name) => `<span><a href="/author/${name}"><span>${name}</span></a></span>`, '<span>; </span>')}</p><div><a href="/xpl/${p.n}">${p.venue}</a><div><span>Year: ${p.year}</span><span> | Volume: ${p.n}, Issue: 2</span><span> | Journal Article</span><span> | Publisher: IEEE</span></div><div>Cited by: <a href="/c">Papers (${p.n})</a></div></div></div></x-item>`,
  ),
  'authors before a title with no link, under year headings': layout(
    WHOLE,
    ALL,
    '<p>found 7 matches</p><ul>ROWS</ul>',
    (p) =>
      `${p.n % 3 === 1 ? `<li class="y">${p.year}</li>` : ''}<li class="e"><nav><ul><li><a href="/paper/${p.n}">view</a></li><li><a href="/bib/${p.n}">export record</a></li></ul></nav><cite>${each(p.authors, (name) => `<span class="a"><a href="/pid/${name}"><span>${name}</span></a></span>`, ', ')}:<br><span class="t">${p.title}.</span> <a href="/db/${p.n}"><span>${p.venue}</span> <span>${p.n}</span>(<span>2</span>)</a>: <span class="p">10-19</span> (<span class="d">${p.year}</span>)</cite></li>`,
  ),
  'an issue’s contents in sections': layout(
    WHOLE,
    ['authors'],
    '<h1>Vol. 3 No. 2</h1><div><div><h2>Articles</h2><ul>ROWS</ul></div></div>',
    (p) =>
      `${p.n === 6 ? '</ul></div><div><h2>Reviews</h2><ul>' : ''}<li><div><h3>${link(p)}</h3><div><div>${p.authors.join(', ')}</div><div>${p.n}1-${p.n}9</div></div><ul><li><a href="/pdf/${p.n}">PDF</a></li></ul></div></li>`,
  ),
  'three table rows for each paper': layout(
    CHINESE,
    ['authors', 'year'],
    '<table>ROWS</table>',
    (p) =>
      `<tr><td><input type="checkbox"></td><td><b>${link(p)}</b></td></tr><tr><td></td><td>${p.authors.join(',')}</td></tr><tr><td></td><td>${p.year},41(3):${p.n}1-${p.n}9 [<a href="/abs/${p.n}">摘要</a>](${p.n}02) [<a href="/pdf/${p.n}">PDF</a>]</td></tr>`,
  ),
  'references in one line': layout(
    CHINESE,
    ALL,
    '<p>共7条记录</p><ul>ROWS</ul>',
    (p) => `<li>[${p.n}] ${p.authors.join(', ')}. ${link(p)}[J]. ${p.venue}, ${p.year}, 12(3): 45-49.</li>`,
  ),
  'numbered titles with badges': layout(
    CHINESE,
    ALL,
    '<p>命中 70 条</p><div>ROWS</div>',
    (p) =>
      `<div><h3><a href="/paper/${p.n}">${p.n}. ${p.title}${p.n % 2 ? '<span>OA</span>' : ''}</a></h3><p><span>[期刊论文]</span>${each(p.authors, (name) => `<span class="a">${name}</span>`)}<span class="j">《${p.venue}》</span><span class="y">${p.year}年3期</span></p><p>摘要：${p.abstract}</p><p><span>高温</span><span>黄土</span><span>方差</span></p></div>`,
  ),
  'a grid of divs under headings': layout(
    CHINESE,
    ALL,
    '<div><div><div><div>题名</div><div>作者</div><div>来源</div><div>年份</div></div></div><div>ROWS</div></div>',
    (p) => `<div><div>${p.title}</div><div>${p.authors.join(' ')}</div><div>${p.venue}</div><div>${p.year}</div></div>`,
  ),
  'a table with no headings': layout(
    CHINESE,
    ALL,
    '<table>ROWS</table>',
    (p) =>
      `<tr><td>${p.n}</td><td>${link(p)}</td><td>${p.authors.join(';')}</td><td>${p.venue}</td><td>${p.year}-03-01</td><td>${1990 + p.n * 11}</td></tr>`,
  ),
  'lines between breaks, with no element for a row': layout(
    WHOLE,
    ALL,
    '<p>7 results</p><div>ROWS</div>',
    (p) =>
      `<b>${link(p)}</b><br><span>${p.authors.join(', ')}</span><br><i>${p.venue}, Volume 4, ${p.year}, Pages 1-9</i><hr>`,
  ),
  'a catalogue of books': layout(
    CHINESE,
    ['authors', 'year'],
    '<p>检索到 52 条结果</p><ol>ROWS</ol>',
    (p) =>
      `<li><h3><span>中文图书</span><a href="/paper/${p.n}">${p.n}.${p.title}</a> X17/${p.n}23</h3><p><span>馆藏复本：3<br>可借复本：${p.n}</span>${p.authors.join(', ')}编著<br>科学出版社&nbsp;${p.year}<br><a href="/hold/${p.n}">馆藏</a></p></li>`,
  ),
  'given names and surnames in elements of their own': layout(
    WHOLE,
    ALL,
    '<h1>7 Results</h1><ul>ROWS</ul>',
    (p) =>
      `<li><span class="t">${link(p)}</span><div>${each(p.authors, (name) => `<span>${each(name.split(' '), (word) => `<span>${word}</span>`, ' ')}</span>`, ', ')}</div><div><span>${p.venue} </span><span>${p.year}, </span><span>12 (3) 45-67</span></div></li>`,
  ),
  'one result in a table': layout(
    CHINESE.slice(0, 1),
    ALL,
    '<table><tr><th>题名</th><th>作者</th><th>刊名</th><th>年</th></tr>ROWS</table>',
    (p) => `<tr><td>${link(p)}</td><td>${people(p)}</td><td>${p.venue}</td><td>${p.year}</td></tr>`,
  ),
  'one result as a card': layout(
    CHINESE.slice(0, 1),
    ALL,
    '<p>找到 1 条结果</p><div>ROWS</div>',
    (p) => `<div><h3>${link(p)}</h3><p>${people(p)}</p><p>《${p.venue}》${p.year}年第3期</p><p>${p.abstract}</p></div>`,
  ),
  'two results as cards': layout(
    WHOLE.slice(0, 2),
    ALL,
    '<p>2 results</p><div>ROWS</div>',
    (p) => `<div><h3>${link(p)}</h3><p>${people(p, ', ')}</p><p>${p.venue} 12(3), 45-67 (${p.year})</p></div>`,
  ),
};

const GOODS = ['Oak desk', 'Reading lamp', 'Wool rug', 'Tea kettle', 'Wall clock', 'Linen throw', 'Stool', 'Coat rack'];
const NEWS = HAN_TOPICS.map((topic) => `关于开展${topic}调查工作的通知`);
const list = (titles, frame, row) => ({ titles, html: pageOf(frame.replace('ROWS', each(titles, row))) });

export const OTHER_LAYOUTS = {
  'a shop’s grid': list(
    GOODS,
    '<div><div class="row">ROWS</div></div>',
    (name, at) =>
      `${at === 4 ? '</div><div class="row">' : ''}<div class="col"><a href="/p/${at}"><img src="/${at}.jpg"></a><h4><a href="/p/${at}">${name}</a></h4><p class="about">A plain ${name} for any room, made to last and easy to mend.</p><p class="price">$${at}9.00</p><button>Add to cart</button></div>`,
  ),
  'cards that are links': list(
    GOODS,
    '<div>ROWS</div>',
    (name, at) =>
      `<a class="css-1x09z" href="/p/${at}"><img src="/${at}.jpg"><div class="name">${name}</div><div class="price">$${at}9.00</div><div>Ships in ${at + 1} days</div></a>`,
  ),
  'jobs whose titles are wrapped in two ways': list(
    GOODS.map((name) => `${name} maker`),
    '<div><div><span>Job</span><span>Firm</span><span>Pay</span></div>ROWS</div>',
    (title, at) =>
      `<div><span>${at % 2 ? `<i><a href="/j/${at}">${title}</a></i>` : `<a href="/j/${at}">${title}</a>`}</span><span><a href="/f/${at}">${SURNAMES[at]} and Daughters</a></span><span>${at}000</span></div>`,
  ),
  'custom elements': list(
    GOODS,
    '<div>ROWS</div>',
    (name, at) =>
      `<x-card><b>${name}</b> <x-price>$${at}9.00</x-price> <x-stock>${at} left</x-stock> <x-button>View</x-button></x-card>`,
  ),
  notices: list(
    NEWS,
    '<ul>ROWS</ul>',
    (title, at) => `<li><a href="/n/${at}">${title}</a><span>2024-05-0${at + 1}</span></li>`,
  ),
  'links alone': list(NEWS, '<ul>ROWS</ul>', (title, at) => `<li><a href="/n/${at}">${title}</a></li>`),
  'two rows and a spacer': list(
    WHOLE.map(({ title }) => title),
    '<table>ROWS</table>',
    (title, at) =>
      `<tr class="thing"><td>${at + 1}.</td><td><span><a href="/s/${at}">${title}</a> <span>(<a href="/from/${at}">site${at}.org</a>)</span></span></td></tr><tr><td></td><td><span>${at}1 points</span> by <a href="/u/${at}">user${at}</a> <a href="/i/${at}">${at} comments</a></td></tr><tr></tr>`,
  ),
  'a table of plain cells': list(
    GOODS,
    '<table><thead><tr><th>Id</th><th>Name</th><th>Stock</th></tr></thead><tbody>ROWS</tbody></table>',
    (name, at) => `<tr><td>${at}</td><td>${name}</td><td>${at * 13}</td></tr>`,
  ),
  'a forum with a body for each thread': list(
    NEWS,
    '<table>ROWS</table>',
    (title, at) =>
      `<tbody id="t${at}"><tr><th><em>[<a href="/f">交流</a>]</em> <a href="/t/${at}">${title}</a>${at % 2 ? '<a href="/new">New</a>' : ''}</th><td><cite><a href="/u/${at}">user${at}</a></cite><em>2020-1-${at + 1}</em></td><td><a href="/t/${at}">${at}</a><em>${at}00</em></td></tr></tbody>`,
  ),
};
