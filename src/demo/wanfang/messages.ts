import protobuf from 'protobufjs';
import { institutionsOf, isDoctoral, type StandInPaper, wholeDate } from '../papers/paper.ts';

/** Wanfang's messages, by the field numbers that are known. Those of `Filter` and `Redesigned` are the stand-in's own. */
export const MESSAGES = protobuf.parse(`syntax = "proto3";
message Filter { string field = 1; repeated string values = 2; }
message Query { string scope = 1; string text = 2; repeated Filter filters = 3; int32 page = 5; int32 size = 6; }
message SearchRequest { Query query = 1; int32 interfaceType = 2; }
message SearchReply { int32 status = 1; string message = 2; int32 total = 3; repeated Resource resources = 4; }
message Redesigned { repeated Resource resources = 14; int32 total = 15; }
message Resource { string type = 1; string uid = 3; Article article = 101; Thesis thesis = 102; Conference conference = 104; }
message DetailRequest { string type = 1; string id = 2; }
message DetailReply { Detail detail = 1; }
message Detail { Article article = 103; Thesis thesis = 104; Conference conference = 109; }
message Article {
  string id = 1; repeated string titles = 2; repeated string authors = 3; repeated string romanisedAuthors = 6;
  repeated string institutions = 8; repeated string affiliations = 10; repeated string classCodes = 12;
  repeated string keywords = 16; repeated string abstracts = 20; int32 cited = 21; repeated string venues = 24;
  repeated string funds = 27; string date = 28; int32 year = 33; string issue = 34; string volume = 35;
  string pages = 36; string fullTextPath = 40; string doi = 41; string language = 44; string issn = 45;
}
message Thesis {
  string id = 1; repeated string titles = 3; repeated string authors = 4; repeated string institutions = 7;
  repeated string affiliations = 8; repeated string classCodes = 10; repeated string keywords = 14;
  repeated string abstracts = 18; int32 cited = 19; string date = 21; int32 year = 26; string pageCount = 27;
  string fullTextPath = 28; string doi = 29; string degree = 30; string language = 31; repeated string supervisors = 36;
}
message Conference {
  string id = 1; repeated string titles = 3; repeated string authors = 4; repeated string classCodes = 12;
  repeated string keywords = 16; repeated string abstracts = 20; int32 cited = 21; string date = 23; string pages = 29;
  string fullTextPath = 31; string doi = 32; string language = 35; repeated string venues = 37; string place = 38;
  string proceedings = 42;
}`).root;

export type ResourceType = 'Periodical' | 'Thesis' | 'Conference';

/** Only these three messages are known, so every other kind of paper is shown as a journal article. */
export const resourceTypeOf = ({ type }: StandInPaper): ResourceType =>
  type === 'thesis' ? 'Thesis' : type === 'conference' ? 'Conference' : 'Periodical';

const present = (...values: (string | undefined)[]): string[] => values.filter((value) => value !== undefined);

/** The fields of all three messages. Encoding keeps those that a paper's own message has. */
function fieldsOf(paper: StandInPaper, mark: (text: string) => string) {
  const date = wholeDate(paper);
  const affiliations = institutionsOf(paper);
  return {
    id: paper.id,
    titles: present(mark(paper.title), paper.titleEn),
    authors: paper.authors.map(mark),
    romanisedAuthors: paper.authorsEn ?? [],
    institutions: affiliations,
    affiliations,
    classCodes: paper.classCodes ?? [],
    keywords: paper.keywords.map(mark),
    abstracts: paper.abstract ? present(mark(paper.abstract), paper.abstractEn) : [],
    cited: paper.citedBy || undefined,
    venues: paper.venue ? present(paper.venue, paper.venueEn) : [],
    funds: paper.funds,
    date: date && `${date} 00:00:00`,
    year: paper.year,
    issue: paper.issue,
    volume: paper.volume,
    pages: paper.pages,
    pageCount: '64',
    fullTextPath: `fulltext/${paper.id}.pdf`,
    doi: paper.doi,
    language: paper.language === 'en' ? 'eng' : 'chi',
    issn: paper.issn,
    degree: isDoctoral(paper) ? '博士' : '硕士',
    supervisors: paper.supervisors ?? [],
    place: paper.place,
    proceedings: paper.proceedings,
  };
}

export type Entry = Pick<ReturnType<typeof fieldsOf>, 'id' | 'titles'> & Partial<ReturnType<typeof fieldsOf>>;
export type Resource = { type: ResourceType; uid: string } & Partial<
  Record<'article' | 'thesis' | 'conference', Entry | null>
>;

export function resourceOf(paper: StandInPaper, mark: (text: string) => string = String): Resource {
  const type = resourceTypeOf(paper);
  const key = ({ Periodical: 'article', Thesis: 'thesis', Conference: 'conference' } as const)[type];
  return { type, uid: Buffer.from(paper.id).toString('base64'), [key]: fieldsOf(paper, mark) };
}

const FRAME_HEADER_BYTES = 5;
const TRAILER_FLAG = 0x80;

function frame(flag: number, payload: Uint8Array): Buffer {
  const header = Buffer.alloc(FRAME_HEADER_BYTES, flag);
  header.writeUInt32BE(payload.length, 1);
  return Buffer.concat([header, payload]);
}

/** A gRPC-web reply: the message's frame, then the trailer's. */
export function encodeReply(name: string, message: object): Uint8Array<ArrayBuffer> {
  const data = frame(0, MESSAGES.lookupType(name).encode(message).finish());
  return new Uint8Array(Buffer.concat([data, frame(TRAILER_FLAG, Buffer.from('grpc-status:0\r\n'))]));
}

/** A gRPC-web request's message, with nothing in it if the bytes are not one. */
export function decodeRequest<Message>(name: string, body: ArrayBuffer): Partial<Message> {
  try {
    return MESSAGES.lookupType(name).decode(new Uint8Array(body, FRAME_HEADER_BYTES)) as unknown as Message;
  } catch {
    return {};
  }
}
