import { defineWords } from './template.ts';

export const web = defineWords({
  en: {
    serverFault: 'This is a fault in Siku; please report it, with what "siku serve" printed.',
    serverUnreachable: 'Siku cannot be reached. Is "siku serve" still running?',
    noSuchRoute: 'There is no {method} {path}; see /api/openapi.json.',
    requestUnreadable: '{cause}',
    requestTooLarge: 'The request is larger than {size}.',
    jobCutOff: 'The job was cut off; what it stored is kept.',
  },
  zh: {
    serverFault: '这是四库自身的故障。请报告给我们，并附上 siku serve 输出的内容。',
    serverUnreachable: '连不上四库。请确认 siku serve 仍在运行。',
    noSuchRoute: '没有 {method} {path} 这个接口，请查看 /api/openapi.json。',
    requestUnreadable: '无法读取这个请求（{cause}）。',
    requestTooLarge: '请求超过了 {size} 的上限。',
    jobCutOff: '任务被中断，已保存的内容都还在。',
  },
});
