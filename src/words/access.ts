import { defineWords } from './template.ts';

export const access = defineWords({
  en: {
    httpStatus: 'the site answered HTTP {status}',
    noAnswer: 'the site did not answer within {seconds} s',
  },
  zh: {
    httpStatus: '网站返回了 HTTP {status}',
    noAnswer: '网站在 {seconds} 秒内没有响应',
  },
});
