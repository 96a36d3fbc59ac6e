// Citation.js ships no types. One step of its parsing at a time keeps the fields that CSL lacks.
declare module '@citation-js/core' {
  export interface RawEntry {
    type: string;
    label: string;
    properties: Record<string, string | number>;
  }
  export const plugins: {
    input: {
      data(text: string, format: '@biblatex/text'): RawEntry[];
      data(entry: RawEntry, format: '@biblatex/entry+object'): { abstract?: string }[];
    };
  };
}
declare module '@citation-js/plugin-bibtex';
