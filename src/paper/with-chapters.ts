/** Reads a search that Siku 0.1.0 saved as JSON. Its `type:book` asked an API for chapters too. */
export function withChapters<Saved>(json: string): Saved {
  return JSON.parse(json, (_, part) =>
    part?.kind === 'term' && part.field === 'type' && part.text === 'book'
      ? { kind: 'or', parts: [part, { ...part, text: 'chapter' }] }
      : part,
  );
}
