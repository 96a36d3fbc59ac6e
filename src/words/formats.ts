import { defineWords } from './template.ts';

export const formats = defineWords({ en: {}, zh: {} });
