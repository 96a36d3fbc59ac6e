import { defineWords } from './template.ts';

export const query = defineWords({ en: {}, zh: {} });
