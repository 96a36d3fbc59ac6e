// Made-up papers in the manner of many sites. No page has a class, an id or, unless it says so, a bibliographic tag.
const page = (title, body, head = '') =>
  `<html><head><title>${title}</title>${head}</head><body><div><a href="/">首页</a> <a href="/in">Sign in</a></div>${body}<div>Copyright 2031</div></body></html>`;
export const metas = (tags) => tags.map(([name, content]) => `<meta name="${name}" content="${content}">`).join('');
const links = (texts, between = ' ') => texts.map((text) => `<a href="/x">${text}</a>`).join(between);

export const ZH = {
  title: '古籍数字化平台的用户行为研究',
  authors: ['林小禾', '欧阳明', '周远'],
  year: 2021,
  doi: '10.1234/j.gj.2021.03.004',
  venue: '文献工作学报',
  abstract: '以三个古籍数字化平台的访问日志为材料，分析读者的检索与阅读行为，并据此提出改进平台设计的建议。',
  keywords: ['古籍', '数字化', '用户行为'],
};
export const EN = {
  title: 'Tidal mixing in shallow estuaries under rising seas',
  authors: ['Ann B. Roe', 'Pieter van Dijk', 'Bo Xu'],
  year: 2021,
  doi: '10.1234/os.2021.77',
  venue: 'Ocean Studies',
  abstract:
    'We measure how tides mix three shallow estuaries, and find that deeper water weakens the mixing by a third.',
  keywords: ['tides', 'estuary mixing', 'sea level'],
};
const ZH_OTHERS = `<div><h3>参考文献</h3><ul><li>[1] 张三, 李四. 另一篇文章[J]. 别的学报, 2010, 3(2): 1-9.</li><li>DOI: 10.9999/other.1</li></ul></div>
  <div><div><b>相似文献</b><a href="/m">更多</a></div><ul><li><a href="/1">图书馆阅读推广的现状与对策分析</a><p>作者：王五</p><p>DOI：10.9999/other.2</p></li></ul></div>`;
const EN_OTHERS = `<section><h2>References</h2><ol><li>Cy Poe, Di Loe (1999) Waves. Sea Notes 3(2):1-9</li><li>https://doi.org/10.9999/other.1</li></ol></section>
  <aside><h2>Recommended articles</h2><h3><a href="/2">Another study of tides in deep water</a></h3><p>Ed Moe, Flo Noe</p><p>DOI: 10.9999/other.2</p></aside>`;
const without = (paper, ...fields) => ({ ...paper, ...Object.fromEntries(fields.map((field) => [field, undefined])) });

const MAGTECH = `<h1>${ZH.venue}</h1><div><p>${links([ZH.venue, '2021', 'Vol. 40', 'Issue (3)'], ' ›› ')}: 45-52.</p><p>doi: <a href="/d">${ZH.doi}</a></p><p>• 研究论文 • ${links(['上一篇', '下一篇'])}</p>
  <h3>${ZH.title}</h3><p>林小禾<sup>1</sup>(<a href="mailto:x"><img></a>), 欧阳明<sup>1,2</sup>, 周远<sup>2,*</sup></p><ol><li>1. 江城大学信息管理学院 江城 430000</li></ol>
  <ul><li><code>收稿日期:</code>2020-06-01</li><li><code>出版日期:</code>2021-03-25</li></ul>
  <h3>User behaviour on platforms for ancient books</h3><p>LIN Xiaohe, OUYANG Ming, ZHOU Yuan</p></div>
  <div><ul><li>摘要/Abstract</li><li>图/表</li><li>参考文献</li><li>相关文章</li></ul><div><p><strong>摘要：</strong></p><p>${ZH.abstract}</p><p><strong>关键词: </strong>${links(ZH.keywords, ', ')}</p>
  <p><strong>Abstract: </strong>We study the logs of three platforms for ancient books.</p></div></div>${ZH_OTHERS}`;
const SPRINGER = `<ul><li>Original Paper</li><li><a href="#i">Published: <time>04 March 2021</time></a></li></ul><h1>${EN.title}</h1>
  <ul><li><a href="#a">Ann B. Roe</a><sup><a href="#1">1</a></sup>, </li><li><a href="#a">Pieter van Dijk</a> <a href="/o"><span>ORCID: orcid.org/0000-0001</span></a><sup>2</sup> &amp; </li><li><a href="#a">Bo Xu</a></li></ul>
  <p><a href="/j"><i>${EN.venue}</i></a> <b><span>volume</span> 12</b>, <span>pages </span>45–67 (<span>2021</span>)<a href="#c">Cite this article</a></p>
  <section><h2>Abstract</h2><div><p>${EN.abstract}</p></div></section>${EN_OTHERS}
  <section><h2>About this article</h2><h3>Cite this article</h3><p>Roe, A.B., van Dijk, P. &amp; Xu, B. ${EN.title}. <i>Ocean Stud</i> <b>12</b>, 45–67 (2021). https://doi.org/${EN.doi}</p>
  <h3>Keywords</h3><ul>${EN.keywords.map((word) => `<li><span>${word}</span></li>`).join('')}</ul></section>`;

export const PAPER_PAGES = {
  'a Magtech journal': [page(ZH.title, MAGTECH), { ...ZH, volume: '40', issue: '3', pages: '45-52' }],
  'a Magtech journal with tags in two languages': [
    page(
      ZH.venue,
      MAGTECH,
      metas([
        ['citation_title', 'User behaviour on platforms for ancient books'],
        ['citation_title', ZH.title],
        ['citation_authors', '林小禾,欧阳明,周远'],
        ['citation_authors', 'LIN Xiaohe,OUYANG Ming,ZHOU Yuan'],
        ['citation_journal_title', ZH.venue],
      ]),
    ),
    { ...ZH, authorsEn: ['LIN Xiaohe', 'OUYANG Ming', 'ZHOU Yuan'] },
  ],
  'a Renhe journal': [
    page(
      ZH.title,
      `<div><div>引用本文:</div><div>林小禾, 欧阳明, 周远. ${ZH.title}[J]. ${ZH.venue}, 2021, 40(3): 45-52. doi: ${ZH.doi}</div></div>
    <h2>${ZH.title}</h2><div><b>doi:</b> <a href="/d">${ZH.doi}</a></div><ul>${ZH.authors.map((name) => `<li><a href="/a">${name}</a><sup><span>1,</span></sup>, </li>`).join('')}</ul>
    <ul><li><span>1.</span> 江城大学</li></ul><h3>摘要</h3><div><span>摘要:</span> ${ZH.abstract}</div><div><b>关键词:</b><ul>${ZH.keywords.map((word) => `<li><a href="/k">${word}</a> / </li>`).join('')}</ul></div>${ZH_OTHERS}`,
    ),
    ZH,
  ],
  'an old journal in tables': [
    page(
      '欢迎访问本刊网站',
      `<table><tr><td>文章摘要</td></tr><tr><td><b>${ZH.title}</b></td></tr><tr><td>投稿时间：2020-01-02</td></tr><tr><td>DOI：<a href="/d">${ZH.doi}</a></td></tr>
    <tr><td>林小禾,欧阳明,周远.${ZH.title}[J].${ZH.venue},2021,40(3):45-52</td></tr><tr><td><b>中文关键词</b>: ${links(ZH.keywords)}</td></tr>
    <tr><td><table><tr><td>作者</td><td>单位</td><td>E-mail</td></tr>${ZH.authors.map((name) => `<tr><td><a href="/a">${name}</a></td><td>江城大学</td><td></td></tr>`).join('')}</table></td></tr>
    <tr><td><b>中文摘要</b>:</td></tr><tr><td>${ZH.abstract}</td></tr></table>`,
    ),
    ZH,
  ],
  SinoMed: [
    page(
      '中国生物医学文献服务系统',
      `<table>${[
        ['流水号', '2021123456'],
        ['标　　题', ZH.title],
        ['作　　者', '林小禾(1); 欧阳明(2); 周远(1)'],
        ['作者单位', '(1)江城大学; (2)江城医院'],
        ['摘　　要', ZH.abstract],
        ['出　　处', `${ZH.venue} 2021; 40(3) : 45-52`],
        ['关键词', ZH.keywords.join('; ')],
        ['主题词', '人类; 阅读'],
        ['DOI', ZH.doi],
      ]
        .map(([label, value]) => `<tr><td>${label}:</td><td>${value}</td></tr>`)
        .join('')}</table>`,
    ),
    ZH,
  ],
  'Baidu Xueshu': [
    page(
      `${ZH.title} - 百度学术`,
      `<h3><a href="/out">${ZH.title}</a></h3><div><span>来自</span> <a href="/s">知网</a></div><div><span>喜欢 0</span></div><div><p>阅读量：</p><p>120</p></div>
    <div><p>作者：</p><p>${links(ZH.authors, '，')}</p><p>展开</p></div><div><p>摘要：</p><p>${ZH.abstract}</p><p>展开</p></div><div><p>关键词：</p><p>${links(ZH.keywords)}</p></div>
    <div><p>DOI：</p><p>${ZH.doi}</p></div><div><p>被引量：</p><p>4</p></div><div><p>年份：</p><p>2021</p></div>${ZH_OTHERS}<div><h3>来源期刊</h3><div><a href="/j">${ZH.venue}</a></div></div>`,
    ),
    ZH,
  ],
  Chaoxing: [
    page(
      '超星期刊',
      `<h1>${ZH.title}</h1><p>${ZH.authors.join('　')}</p><p>【来　源】《${ZH.venue}》2021年第3期 P45-52</p><p>【关键词】${ZH.keywords.join(' ')}</p><p>【摘　要】${ZH.abstract}</p>
    ${'<p>这是正文的一段，它不是摘要。</p>'.repeat(5)}${ZH_OTHERS}`,
    ),
    without({ ...ZH, pages: '45-52' }, 'doi'),
  ],
  Airiti: [
    page(
      `${ZH.title}｜華藝線上圖書館`,
      `<h2>${ZH.title}</h2><h3>User Behaviour on Platforms for Ancient Books</h3><div>${links(['林小禾(Xiao-He Lin)', '欧阳明(Ming Ouyang)', '周远(Yuan Zhou)'], ' ； ')}</div>
    <div>《<a href="/j">${ZH.venue}</a>》 <a href="/i">40卷3期</a> (2021/03) Pp. 45-52</div><div><a href="/d">https://doi.org/${ZH.doi}</a></div><div><h3>摘要</h3><p>${ZH.abstract}</p></div><div><h3>關鍵字</h3><p>${links(ZH.keywords, ' ； ')}</p></div>${ZH_OTHERS}`,
    ),
    ZH,
  ],
  'a site with only its breadcrumbs to name the title': [
    page(
      '知识服务平台',
      `<div>${links(['首页', '期刊'], ' &gt; ')} &gt; ${ZH.title}</div><div>DOI: ${ZH.doi}</div><div>${ZH.title}</div><div>${links(['林小禾', '迪丽热巴'], '')}</div>
    <div><span>摘要：</span>${ZH.abstract}</div><div><span>论文发表日期：</span><div>2021-03-25</div></div>`,
    ),
    without({ ...ZH, authors: ['林小禾', '迪丽热巴'] }, 'venue', 'keywords'),
  ],
  MDPI: [
    page(
      EN.title,
      `<h1>${EN.title}</h1><div>by <div>Ann B. Roe</div><sup>1,*</sup>, <div>Pieter van Dijk</div><sup>2</sup> and <div>Bo Xu</div></div>
    <div><em>${EN.venue}</em> <b>2021</b>, <em>13</em>(5), 677; <a href="/d">https://doi.org/${EN.doi}</a></div><h2>Abstract</h2><div>${EN.abstract}</div>`,
    ),
    without(EN, 'keywords'),
  ],
  Springer: [page(`${EN.title} | SpringerLink`, SPRINGER), { ...EN, volume: '12', pages: '45-67' }],
  'JSON-LD': [
    page(
      'Reader',
      '<div></div>',
      `<script type="application/ld+json">${JSON.stringify({ '@type': 'WebPage', mainEntity: { '@type': 'ScholarlyArticle', headline: EN.title, abstract: EN.abstract, keywords: EN.keywords, author: EN.authors.map((name) => ({ name })), datePublished: '2021-03-04T00:00:00Z', sameAs: `https://doi.org/${EN.doi}`, isPartOf: { name: EN.venue }, citation: [{ '@type': 'ScholarlyArticle', name: 'Waves', sameAs: '10.9999/other.1' }] } })}</script>`,
    ),
    EN,
  ],
  'Dublin Core and PRISM': [
    page(
      'Reader',
      '',
      metas([
        ['DC.Title', EN.title],
        ...EN.authors.map((name) => ['DC.Creator', name]),
        ['DC.Date', '4 March 2021'],
        ['DC.Identifier', 'os77'],
        ['DC.Identifier', `doi:${EN.doi}`],
        ['prism.publicationName', EN.venue],
        ['DC.Description', EN.abstract],
      ]),
    ),
    without(EN, 'keywords'),
  ],
  Wiley: [
    page(
      `${EN.title} - Roe - 2021 - ${EN.venue} - Online Library`,
      `<div><a href="/j">${EN.venue}</a></div><p><a href="/i">Volume 12, Issue 3</a> <span>p. 45-67</span></p><div>Research Article</div><div>Open Access</div><h1>${EN.title}</h1>
    <div>${EN.authors.map((name) => `<span><a href="/a">${name}</a>, <div><p>Corresponding Author</p><p>${name}</p><p>Department of Physics, Bay University</p><a href="/s">Search for more papers by this author</a></div></span>`).join('')}</div>
    <div><span>First published: </span><span>04 March 2021</span></div><div><a href="/d">https://doi.org/${EN.doi}</a></div><section><h2>Abstract</h2><div><p>${EN.abstract}</p></div></section>${EN_OTHERS}`,
    ),
    without(EN, 'keywords', 'venue'),
  ],
  ScienceDirect: [
    page(
      `${EN.title} - Direct`,
      `<h2><a href="/j">${EN.venue}</a></h2><div><a href="/v">Volume 12</a>, March 2021, Pages 45-67</div><h1><span>${EN.title}</span></h1>
    <div><span>Author links open overlay panel</span><button><span>Ann B.</span> <span>Roe</span><span><sup>a</sup></span></button>, <button><span>Pieter</span> <span>van Dijk</span><sup>b</sup></button>, <button><span>Bo</span> <span>Xu</span></button></div>
    <div><a href="/d">https://doi.org/${EN.doi}</a><a href="/r">Get rights and content</a></div><div><h2>Abstract</h2><div>${EN.abstract}</div></div><div><h2>Keywords</h2>${EN.keywords.map((word) => `<div><span>${word}</span></div>`).join('')}</div>${EN_OTHERS}`,
    ),
    EN,
  ],
  DSpace: [
    page(
      `Bay Repository: ${EN.title}`,
      `<table>${[
        ['Title', EN.title],
        ['Authors', links(['Roe, Ann B.', 'van Dijk, Pieter', 'Xu, Bo'], '<br>')],
        ['Keywords', EN.keywords.join('<br>')],
        ['Issue Date', '4-Mar-2021'],
        ['Publisher', 'Bay Press'],
        ['Citation', `${EN.venue}, 12(3), 45-67`],
        ['Abstract', EN.abstract],
        ['URI', 'http://hdl.example/1/2'],
        ['DOI', EN.doi],
      ]
        .map(([label, value]) => `<tr><td>${label}:&nbsp;</td><td>${value}</td></tr>`)
        .join('')}</table>`,
    ),
    { ...EN, authors: ['Roe, Ann B.', 'van Dijk, Pieter', 'Xu, Bo'] },
  ],
  EPrints: [
    page(
      `${EN.title} - Bay Eprints`,
      `<h1>${EN.title}</h1><div><p><span>Roe, Ann B.</span>, <span>van Dijk, Pieter</span> and <span>Xu, Bo</span> (2021) <em>${EN.title}.</em> ${EN.venue}, 12 (3). pp. 45-67. ISSN 1234-5678</p>
    <div>Official URL: <a href="/d">https://doi.org/${EN.doi}</a></div><h2>Abstract</h2><p>${EN.abstract}</p><table><tr><th>Item Type:</th><td>Article</td></tr><tr><th>Uncontrolled Keywords:</th><td>${EN.keywords.join(', ')}</td></tr><tr><th>Date Deposited:</th><td>02 Jan 2023 10:00</td></tr></table></div>`,
    ),
    { ...EN, authors: ['Roe, Ann B.', 'van Dijk, Pieter', 'Xu, Bo'] },
  ],
  ACM: [
    page(
      `${EN.title} | Proceedings`,
      `<h1>${EN.title}</h1><div><ul><li><b>Authors:</b></li>${EN.authors.map((name) => `<li><a href="/a"><img>${name}</a><div><p>Bay University</p><a href="/p">View Profile</a></div></li>`).join('')}</ul></div>
    <div><a href="/j">${EN.venue}</a><span>Volume 12</span><span>Issue 3</span><span>March 2021</span><span>pp 45–67</span><a href="/d">https://doi.org/${EN.doi}</a></div><div><span>Published:</span><span>04 March 2021</span></div><div><h2>ABSTRACT</h2><p>${EN.abstract}</p></div>${EN_OTHERS}`,
    ),
    without(EN, 'keywords'),
  ],
  SSRN: [
    page(
      `${EN.title} by Ann B. Roe, Pieter van Dijk, Bo Xu :: Papers`,
      `<div><h1>${EN.title}</h1><p><span>45 Pages</span> <span>Posted: 4 Mar 2021</span> <span>Last revised: 2 Jan 2023</span></p>
    <div>${EN.authors.map((name) => `<h2><a href="/a">${name}</a></h2><p>Bay University - School of Law</p>`).join('')}</div><p>Date Written: December 2020</p><div><h3>Abstract</h3><p>${EN.abstract}</p></div><p><strong>Keywords:</strong> ${EN.keywords.join(', ')}</p>
    <p><strong>Suggested Citation:</strong></p><div>Roe, Ann B. and van Dijk, Pieter and Xu, Bo, ${EN.title} (December 2020). Available at https://example.org/1 or http://dx.doi.org/${EN.doi}</div></div>${EN_OTHERS}`,
    ),
    without(EN, 'venue'),
  ],
};

const STORY = '<p>昨天，江城图书馆的古籍平台正式开放，读者可以在线阅读三万种古籍。</p>'.repeat(4);
const row = (at) =>
  `<div><h3><a href="/${at}">${ZH.title}之${at}</a></h3><p>作者：林小禾，周${'远近高'[at]}</p><p>来源：《${ZH.venue}》2021年第${at + 1}期</p><p>摘要：第${at}部分${ZH.abstract}</p></div>`;

export const OTHER_PAGES = {
  'a news story with a lead and tags': page(
    '江城图书馆开放古籍平台_新闻网',
    `<h1>江城图书馆开放古籍平台</h1><p>2021-03-04 10:00 来源：江城日报 作者：周远</p><p>摘要：${ZH.abstract}</p>${STORY}<p>关键词：古籍 图书馆</p>`,
  ),
  'a news story about a paper': page(
    'Tides weaken as the seas rise',
    `<h1>Tides weaken as the seas rise</h1><p>By Ed Moe</p><p>March 4, 2021</p><p>${EN.abstract}</p><p>More information: Ann B. Roe et al, ${EN.title}, ${EN.venue} (2021). DOI: ${EN.doi}</p>`,
  ),
  "a university's news of a paper": page(
    '我校团队发表古籍研究新成果',
    `<h1>我校团队发表古籍研究新成果</h1><p>作者：周远 来源：信息学院 发布时间：2021-03-04</p>${STORY}<p>论文链接：</p><p>https://doi.org/${ZH.doi}</p>`,
  ),
  'a list of one': page('古籍 - 检索', `<h1>检索结果</h1>${row(0)}`),
  "an issue's contents": page(ZH.venue, `<h1>${ZH.venue}</h1>${[0, 1, 2].map(row).join('')}`),
  'a search form': page(
    '高级检索',
    `<h1>高级检索</h1>${['题名', '作者', '摘要', 'DOI'].map((label) => `<p><label>${label}：</label><input></p>`).join('')}`,
  ),
  "a journal's home": page(
    EN.venue,
    `<h1>${EN.venue}</h1><p>Editor: Ann B. Roe</p><p>ISSN: 1234-5678</p><p>Volume 12, Issue 3, March 2021</p>${EN_OTHERS}`,
  ),
};
