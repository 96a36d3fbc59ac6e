import { defineWords } from './template.ts';

export const crawl = defineWords({ en: {}, zh: {} });
