import { describe, expect, it } from 'vitest';
import { cleanText, splitList, withoutEmpty } from '../../scrapers/kit/text/clean-text.ts';
import { readAffiliations, splitNames } from '../../scrapers/kit/text/people.ts';
import { markupText, readCount, readDate, readDoi, readPages } from '../../scrapers/kit/text/values.ts';

describe('the shared converters', () => {
  it.each([
    [cleanText, ' 甲\u200b\u3000\n乙\u001b ', '甲 乙'],
    [markupText, '<span class="highlight">甲</span><br/>a<b and c>d &amp; P&lt;0.05', '甲 a<b and c>d & P<0.05'],
    [readDate, '2004/6/29 09:14', { date: '2004-06-29', year: 2004 }],
    [readDate, '2024年3月', { date: '2024-03', year: 2024 }],
    [readDate, '2016年03期', { date: '2016', year: 2016 }],
    [readDate, '20230230', { date: '2023-02', year: 2023 }],
    [readDate, '123456', {}],
    [readCount, '共 1,557 条', 1557],
    [readCount, '', undefined],
    [readDoi, 'https://doi.org/10.1000/A(1)b.', '10.1000/A(1)b'],
    [readPages, '页码：34 ～ 46+58', '34-46+58'],
    [splitList, '甲; 乙；甲;', ['甲', '乙']],
    [splitNames, '甲一[1,2]，甲一*、乙二;等', ['甲一', '甲一', '乙二']],
    [splitNames, 'Ann Lee, Bo Wu, et al.', ['Ann Lee', 'Bo Wu']],
    [splitNames, 'van Dijk, J. A.', ['van Dijk, J. A.']],
    [readAffiliations, ['[1]甲大学;', '2. 乙学院', '302医院'], { affiliations: ['甲大学', '乙学院', '302医院'] }],
    [withoutEmpty, { a: 0, b: '', c: [], d: undefined, e: false }, { a: 0 }],
  ])('%o reads %j', (convert, input, output) => expect(convert(input)).toEqual(output));
});
