import { defineWords } from './template.ts';

export const web = defineWords({ en: {}, zh: {} });
