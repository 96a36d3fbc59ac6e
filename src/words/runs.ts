import { defineWords } from './template.ts';

export const runs = defineWords({ en: {}, zh: {} });
