import { DomHandler, DomUtils, Parser } from 'htmlparser2';
import { RetryError } from '../../../src/errors.ts';
import { say } from '../../../src/words/message.ts';
import { cleanText } from '../text/clean-text.ts';

export type XmlElement = NonNullable<ReturnType<typeof DomUtils.findOne>>;

const MAX_DEPTH = 200;
/** Each takes up to 300 bytes, so size alone does not bound the memory. */
const MAX_NODES = 2_000_000;

/** Builds the tree, and refuses one that is absurdly large or deep. */
class BoundedHandler extends DomHandler {
  #nodes = 0;

  #count(): void {
    if (++this.#nodes > MAX_NODES) throw new RetryError(say('replyNodes', { limit: MAX_NODES }));
  }

  onattribute(): void {
    this.#count();
  }

  protected override addNode(node: XmlElement['children'][number]): void {
    this.#count();
    if (DomUtils.isTag(node) && this.tagStack.length > MAX_DEPTH)
      throw new RetryError(say('replyTooDeep', { limit: MAX_DEPTH }));
    super.addNode(node);
  }
}

/** A document's root. Undefined if it is cut short, or not XML. No DTD is fetched. */
export function readXml(xml: string): XmlElement | undefined {
  const handler = new BoundedHandler(undefined, { xmlMode: true });
  new Parser(handler, { xmlMode: true }).end(xml);
  const root = handler.root.children.find(DomUtils.isTag);
  if (!root) return undefined;
  const tail = xml.trimEnd();
  return tail.endsWith(`</${root.name}>`) || tail.endsWith(`<${root.name}/>`) ? root : undefined;
}

/** The elements at a path of children's names, such as `Journal/Title` or `Article|Book`, in the document's order. */
export function elementsAt(from: XmlElement | undefined, path: string): XmlElement[] {
  const childrenNamed = (parents: XmlElement[], step: string): XmlElement[] => {
    const names = step.split('|');
    return parents.flatMap(({ children }) =>
      children.filter(DomUtils.isTag).filter(({ name }) => names.includes(name)),
    );
  };
  return path.split('/').reduce(childrenNamed, from ? [from] : []);
}

/** MathML gives no meaning to the white space between a formula's parts, and may repeat the formula as TeX. */
function rawText({ name, children }: XmlElement): string {
  if (name === 'mml:annotation') return '';
  if (name === 'mml:mspace') return ' ';
  const parts = children.map((child) => (DomUtils.isTag(child) ? rawText(child) : DomUtils.textContent(child)));
  const isLayout = (part: string, at: number): boolean => children[at]?.type === 'text' && !part.trim();
  const isFormula = name.startsWith('mml:') && name !== 'mml:mtext';
  return parts.filter((part, at) => !(isFormula && isLayout(part, at))).join('');
}

/** An element's text on one line, inline markup and MathML included. */
export const textIn = (element: XmlElement | undefined): string => cleanText(element && rawText(element));

export const textAt = (from: XmlElement | undefined, path: string): string => textIn(elementsAt(from, path)[0]);

export const textsAt = (from: XmlElement | undefined, path: string): string[] =>
  elementsAt(from, path).map(textIn).filter(Boolean);
