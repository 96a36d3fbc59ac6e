const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

export function escapeXml(text: string): string {
  return text.replace(/[&<>"]/g, (mark) => ENTITIES[mark] ?? mark);
}

/** Text that cannot start a new line, and so a new tag or record, in any reader. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029\uFEFF\uFFFE\uFFFF ]+/gu, ' ').trim();
}
