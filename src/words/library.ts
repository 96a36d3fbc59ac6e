import { defineWords } from './template.ts';

export const library = defineWords({ en: {}, zh: {} });
