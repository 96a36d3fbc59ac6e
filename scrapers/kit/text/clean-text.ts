/** One line of text, without invisible characters or runs of white space. Empty where there is none. */
export function cleanText(text: string | null | undefined): string {
  return (text ?? '')
    .replace(/[\u200b\u2060\ufeff\u00ad]|[^\P{Cc}\s]/gu, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** The distinct items of one or more lists of keywords, funds or the like. Semicolons part them unless told otherwise. */
export function splitList(lists: string | readonly string[] | null | undefined, separator = /[;；]/): string[] {
  const items = [lists ?? []].flat().flatMap((list) => list.split(separator).map(cleanText));
  return [...new Set(items.filter(Boolean))];
}

function isEmpty(value: unknown): boolean {
  return value === undefined || value === '' || value === false || (Array.isArray(value) && value.length === 0);
}

/** A record without the fields that the site did not give: undefined, `''`, `[]` and unset flags. A count of 0 stays. */
export function withoutEmpty<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isEmpty(value))) as Fields;
}
