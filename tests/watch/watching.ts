import { once } from 'node:events';
import { createServer } from 'node:http';
import { load } from 'cheerio';
import { SaxesParser } from 'saxes';
import { getPapers } from '../../db/papers/read.ts';
import { reportedIds } from '../../db/watches/finds.ts';
import { checkWatch } from '../../src/watch/check-watch.ts';
import { addWatch } from '../../src/watch/watch.ts';

/** A watch on made-up sources. `check()` gives the check, with its papers' DOIs and the list pages that it cost. */
export async function watchMadeUp(db, sources, more = {}) {
  const options = { sources, config: {}, leaveNoTrace: true };
  const { id } = await addWatch(db, { query: 'study', sources: sources.map(({ name }) => name), ...more }, options);
  async function check(others = {}) {
    for (const { requests } of sources) requests.length = 0;
    const done = await checkWatch(db, id, { ...options, ...others });
    if (!done) return undefined;
    const dois = (await getPapers(db, await reportedIds(db, done.id))).map(({ doi }) => doi);
    return {
      ...done,
      dois,
      pages: sources.flatMap(({ requests }) => requests).filter(({ kind }) => kind === 'list').length,
    };
  }
  return { id, check };
}

/** A webhook on loopback that answers with its `status`, and keeps what it accepted. */
export async function startWebhook() {
  const hook = { status: 200, messages: [], headers: [] };
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    hook.headers.push(request.headers);
    if (hook.status === 200) hook.messages.push(JSON.parse(body));
    response.writeHead(hook.status, { location: '/elsewhere', connection: 'close' }).end();
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return Object.assign(hook, {
    url: `http://127.0.0.1:${server.address().port}/hooks/s3cret-t0ken`,
    close: () => server.close(),
  });
}

/** Throws unless it is well-formed XML with all that Atom requires. */
export function readFeed(xml) {
  new SaxesParser({ xmlns: true }).write(xml).close();
  const $ = load(xml, { xml: true });
  for (const element of $('feed, entry'))
    for (const name of ['id', 'title', 'updated', element.name === 'feed' ? 'author' : 'content'])
      if ($(element).children(name).length !== 1) throw new Error(`<${element.name}> needs one <${name}>`);
  return [...$('entry')].map((entry) => {
    const [id, title, content] = ['id', 'title', 'content'].map((name) => $(entry).children(name).text());
    return { id, title, content, kind: $(entry).children('category').attr('term') };
  });
}
