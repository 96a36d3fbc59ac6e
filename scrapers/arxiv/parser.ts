import { say } from '../../src/words/message.ts';
import type { Hit, Reading } from '../contract.ts';
import { errorReply, resultsOf } from '../kit/api/read-reply.ts';
import { elementsAt, readXml, textAt, textsAt, type XmlElement } from '../kit/api/read-xml.ts';
import { peopleOf } from '../kit/api/record-fields.ts';
import { unknownLayout } from '../kit/readings.ts';
import { withoutEmpty } from '../kit/text/clean-text.ts';
import { readCount, readDate, readDoi } from '../kit/text/values.ts';

function readEntry(entry: XmlElement): Hit | undefined {
  // The id without its version, so that a revision updates the paper.
  const id = /\/abs\/(.+?)(?:v\d+)?$/.exec(textAt(entry, 'id'))?.[1];
  const title = textAt(entry, 'title');
  if (!id || !title) return undefined;
  // These are the DOIs of the published version, and of its errata.
  const [doi, ...otherDois] = textsAt(entry, 'arxiv:doi').flatMap((text) =>
    text.split(' ').flatMap((part) => readDoi(part) ?? []),
  );
  const categories = [...elementsAt(entry, 'arxiv:primary_category'), ...elementsAt(entry, 'category')];
  const people = elementsAt(entry, 'author').map((author) => ({
    name: textAt(author, 'name'),
    affiliations: textsAt(author, 'arxiv:affiliation'),
  }));
  const record = withoutEmpty({
    title,
    type: 'preprint' as const,
    ...peopleOf(people),
    abstract: textAt(entry, 'summary'),
    venue: 'arXiv',
    ...readDate(textAt(entry, 'published')),
    doi,
    otherDois,
    classCodes: [...new Set(categories.flatMap(({ attribs }) => attribs.term || []))],
  });
  return { id, url: `https://arxiv.org/abs/${id}`, record };
}

/** Reads an Atom feed of the API. An error comes as a feed too, with one entry that is no paper. */
export function readFeed(xml: string): Reading {
  const feed = readXml(xml);
  const total = readCount(textAt(feed, 'opensearch:totalResults'));
  const entries = elementsAt(feed, 'entry');
  const failure = entries.find((entry) => textAt(entry, 'id').includes('/api/errors'));
  if (failure) return errorReply(textAt(failure, 'summary'));
  if (total === undefined) return unknownLayout(say('noWholeList'));
  return total === 0 && entries.length === 0 ? { state: 'empty', certain: true } : resultsOf(entries, readEntry, total);
}
