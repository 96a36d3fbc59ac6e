import { defineWords } from './template.ts';

export const crawl = defineWords({
  en: {
    runStopped: 'the run was stopped',
    papersLackDetails: '{count} of its papers lack their details: {cause}',
    itemsLackDetails: '{count} of its records lack their details: {cause}',
    rowsUnreadable: '{missing} of its rows could not be read',
    rowsOutOfReach: '{missing} of {total} stay out of reach: {cause}',
    showsOnlySome: 'it shows only {reach} results a search',
    pagesRepeat: 'its pages repeat or leave out rows',
  },
  zh: {
    runStopped: '任务已停止',
    papersLackDetails: '有 {count} 篇文献缺少详情：{cause}',
    itemsLackDetails: '有 {count} 条记录缺少详情：{cause}',
    rowsUnreadable: '有 {missing} 条结果无法读取',
    rowsOutOfReach: '{total} 条结果中有 {missing} 条无法获取：{cause}',
    showsOnlySome: '该网站每次检索最多显示 {reach} 条',
    pagesRepeat: '该网站翻页时有重复或遗漏',
  },
});
