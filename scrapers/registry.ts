// The built-in sources, a line each. `NAME/index.ts` exports the source under the same name, and is loaded when needed.

export { facts as arxiv } from './arxiv/facts.ts';
export { facts as chaoxing } from './chaoxing/facts.ts';
export { facts as cnki } from './cnki/facts.ts';
export { facts as cqvip } from './cqvip/facts.ts';
export { facts as crossref } from './crossref/facts.ts';
export { facts as openalex } from './openalex/facts.ts';
export { facts as pubmed } from './pubmed/facts.ts';
export { facts as wanfang } from './wanfang/facts.ts';
