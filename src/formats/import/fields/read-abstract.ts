import type { PaperRecord } from '../../../paper/record.ts';
import { abstractOrOpening } from '../../../paper/wholeness.ts';

const PLACEHOLDER = /^(?:~+|无|暂无(?:摘要)?|\[?no abstract available\.?\]?)$/i;
const EBSCO_NOTICE = /\[ABSTRACT FROM [A-Z]+\]|Copyright of .{1,300} is the property of /;

/** An abstract, or the body's opening text that CNKI puts in its place. */
export function readAbstract(text: string): Pick<PaperRecord, 'abstract' | 'opening'> {
  // CNKI's foreign records carry the heading, and write a line break as (#br).
  const plain = (text.split(EBSCO_NOTICE, 1)[0] ?? '')
    .replace(/^Abstract\(#br\)/, '')
    .replaceAll('(#br)', ' ')
    .trim();
  return PLACEHOLDER.test(plain) ? {} : abstractOrOpening(plain);
}
