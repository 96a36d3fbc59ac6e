import { once } from 'node:events';
import { createServer } from 'node:http';

const TOPICS = ['针灸', '推拿', '艾灸', '拔罐', '刮痧', '耳穴', '电针', '药浴', '导引', '食疗', '埋线', '敷贴'];
const ILLS = ['失眠', '偏头痛', '腰肌劳损', '过敏性鼻炎', '高血压', '膝骨关节炎'];
const NAMES = ['王建国', '李秀英', '张志强', '刘晓燕', '陈立新', '杨海波', '赵文静'];

export const PAPERS = TOPICS.map((topic, at) => ({
  title: `${topic}治疗${ILLS[at % 6]}的临床疗效观察`,
  authors: [NAMES[at % 7], NAMES[(at + 3) % 7]],
  year: 2010 + at,
}));

/** Four papers to a page. `next` is the markup of the control that leads on. */
export function listPage(page, next = `<a href="?q=x&page=${page + 1}">下一页</a>`) {
  const rows = PAPERS.slice(page * 4 - 4, page * 4).map(
    ({ title, authors, year }) =>
      `<tr><td><a href="paper?id=${year}&token=SECRET">${title}</a><td>${authors.join('; ')}<td>岭南医学杂志<td>${year}-03-01`,
  );
  return `<title>检索结果</title><form><input name=q value=疗效><button>检索</button></form><p>共 12 条结果</p>
    <table><tr><th>题名<th>作者<th>来源<th>发表时间${rows.join('')}</table><div class=pager>${page < 3 ? next : ''}</div>`;
}

/** A journal's own site, which Siku has no source for. `site.answer` may take a request over. */
export async function startJournal() {
  const site = { asked: [], answer: undefined };
  const server = createServer((request, response) => {
    const url = new URL(request.url, 'http://localhost');
    const page = Number(url.searchParams.get('page') ?? 1);
    if (url.pathname !== '/favicon.ico') site.asked.push(request.url);
    const usual = {
      '/robots.txt': 'User-agent: *\nDisallow: /*closed*page=',
      '/portal': '<frameset rows="40,*"><frame src="about:blank"><frame name=list src="/list?q=x"></frameset>',
      '/list': listPage(page),
    };
    const { status = 200, headers, body = usual[url.pathname] } = site.answer?.(page) ?? {};
    response.writeHead(status, { 'content-type': 'text/html; charset=utf-8', ...headers }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  return Object.assign(site, { url: `http://127.0.0.1:${server.address().port}`, close });
}
