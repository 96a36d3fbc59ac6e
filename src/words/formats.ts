import { defineWords } from './template.ts';

export const formats = defineWords({
  en: {
    diskIsFull: 'Cannot write{path}: the disk is full, or the file too large for it ({code}).',
  },
  zh: {
    diskIsFull: '无法写入{path}：磁盘已满，或文件太大（{code}）。',
  },
});
