import { defineWords } from './template.ts';

export const access = defineWords({ en: {}, zh: {} });
