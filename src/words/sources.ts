import { defineWords } from './template.ts';

export const sources = defineWords({ en: {}, zh: {} });
