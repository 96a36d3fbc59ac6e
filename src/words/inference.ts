import { defineWords } from './template.ts';

export const inference = defineWords({
  en: {
    outcomeInferred: '{outcome} (inferred)',
    papersInferred: '{source}: Siku worked out {count#} of its records from the page, with no selectors.',
  },
  zh: {
    outcomeInferred: '{outcome}（推断）',
    papersInferred: '{source}：有 {count#} 条记录没有用选择器读取，而是由页面结构推断得出。',
  },
});
