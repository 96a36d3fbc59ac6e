import { createHash } from 'node:crypto';
import type { Database } from '../../db/database.ts';
import { getPapers } from '../../db/papers/read.ts';
import { type Check, checksOf } from '../../db/watches/checks.ts';
import { reportedIds } from '../../db/watches/finds.ts';
import { getWatch } from '../../db/watches/watches.ts';
import { escapeXml } from '../formats/escape.ts';
import { urlOf } from '../formats/export/paper-parts.ts';
import type { Paper } from '../paper/record.ts';
import { word } from '../words/message.ts';
import { headlineOf, troublesOf } from './describe-check.ts';

const MOST_CHECKS = 100;
const MOST_PAPERS = 1_000;

interface Entry {
  /** Unique within the watch. */
  name: string;
  title: string;
  text: string;
  kind: 'paper' | 'failure' | 'more';
  link?: string;
  authors?: string[];
}

/** XML cannot carry most control characters or half a surrogate pair, even escaped. */
const xml = (text: string): string => escapeXml(text.replace(/[^\P{Cc}\t\n]|[\p{Cs}\ufffe\uffff]/gu, ''));

/** A name-based UUID (RFC 4122, version 5), so that a reader knows an entry again. */
function entryId(watchUuid: string, name: string): string {
  const hex = createHash('sha1').update(watchUuid.replaceAll('-', ''), 'hex').update(name).digest('hex');
  const variant = '89ab'[Number.parseInt(hex.charAt(16), 16) % 4];
  return `urn:uuid:${hex.slice(0, 8)}-${hex.slice(8, 12)}-5${hex.slice(13, 16)}-${variant}${hex.slice(17, 20)}-${hex.slice(20, 32)}`;
}

function entryXml(watchUuid: string, check: Check, { name, title, text, kind, link, authors = [] }: Entry): string {
  const elements = [
    `<id>${entryId(watchUuid, name)}</id>`,
    `<title type="text">${xml(title)}</title>`,
    `<updated>${check.finishedAt ?? check.startedAt}</updated>`,
    `<category term="${kind}"/>`,
    ...(link ? [`<link href="${xml(link)}"/>`] : []),
    ...authors.map((author) => `<author><name>${xml(author)}</name></author>`),
    `<content type="text">${xml(text)}</content>`,
  ];
  return `  <entry>\n    ${elements.join('\n    ')}\n  </entry>`;
}

function paperEntry(paper: Paper, reportedId: number, origin: string | undefined): Entry {
  const { title, authors, venue, date, year, abstract, abstractEn, doi } = paper;
  const elsewhere = doi ? `https://doi.org/${encodeURIComponent(doi.replace(/\p{Cs}/gu, ''))}` : urlOf(paper);
  return {
    name: `paper-${reportedId}`,
    kind: 'paper',
    title,
    authors,
    text:
      [[venue, date ?? year].filter(Boolean).join(', '), abstract ?? abstractEn].filter(Boolean).join('\n') || title,
    link: origin ? `${origin}/papers/${paper.id}` : URL.parse(elsewhere ?? '')?.href,
  };
}

/** A watch's latest papers and failures. With the `origin` of a server, links lead to its pages. */
export async function atomFeed(db: Database, watchId: number, origin?: string): Promise<string> {
  const { uuid, query, addedAt } = await getWatch(db, watchId);
  const checks = (await checksOf(db, watchId, MOST_CHECKS, { withNews: true })).filter(
    ({ state }) => state !== 'running',
  );
  const page = origin && `${origin}/watches/${watchId}`;
  const lines: string[] = [];
  let room = MOST_PAPERS;
  for (const check of checks) {
    const entries: Entry[] = [];
    if (check.state !== 'complete') {
      const title = `${query}: ${word(headlineOf(check))}`;
      entries.push({
        name: `check-${check.id}`,
        kind: 'failure',
        title,
        text: troublesOf(check)
          .map((line) => word(line))
          .join('\n'),
        link: page,
      });
    }
    const ids = room > 0 ? (await reportedIds(db, check.id)).slice(0, room) : [];
    if (room > 0 && check.papers > room) {
      const text = `The feed holds ${MOST_PAPERS} papers. All are on the watch's page, and in "siku watch show ${watchId}".`;
      const title = `${query}: ${check.papers - room} more papers than the feed holds`;
      entries.push({ name: `more-${check.id}`, kind: 'more', title, text, link: page });
    }
    room -= ids.length;
    for (const [at, paper] of (await getPapers(db, ids)).entries())
      entries.push(paperEntry(paper, ids[at] as number, origin));
    for (const entry of entries) lines.push(entryXml(uuid, check, entry));
  }
  const links = page
    ? [`  <link href="${xml(page)}"/>`, `  <link rel="self" href="${xml(`${origin}/api/watches/${watchId}/feed`)}"/>`]
    : [];
  return [
    '<?xml version="1.0" encoding="utf-8"?>',
    '<feed xmlns="http://www.w3.org/2005/Atom">',
    `  <id>urn:uuid:${uuid}</id>`,
    `  <title type="text">Siku: ${xml(query)}</title>`,
    `  <updated>${checks[0]?.finishedAt ?? checks[0]?.startedAt ?? addedAt}</updated>`,
    '  <author><name>Siku</name></author>',
    ...links,
    ...lines,
    '</feed>',
  ].join('\n');
}
