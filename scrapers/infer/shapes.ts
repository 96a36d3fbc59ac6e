import { isName } from '../../src/paper/authors.ts';
import { fold, hasHan } from '../../src/paper/fold.ts';
import type { PaperRecord } from '../../src/paper/record.ts';
import { narrowed, readCitation, readMedicalCitation } from '../kit/text/citation.ts';
import { cleanText, withoutEmpty } from '../kit/text/clean-text.ts';
import { splitNames } from '../kit/text/people.ts';
import { monthIn, readDate, readPages } from '../kit/text/values.ts';
import { labelOf } from './labels.ts';

/** Common Chinese surnames, and the first characters of compound ones. */
const SURNAMES = new Set(
  `王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付傅方邹熊白孟秦邱侯江
  尹薛闫阎段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严欧莫孔向常汤康易乔赖文施洪辛柯庄温季俞章鲁葛伍申尤毕聂焦邢路岳齐梅涂樊兰殷翟安颜倪牛芦丛祝时耿左骆詹关苗凌纪靳盛
  甄裴童宁霍包柳舒阮曲单谷成游卜鲍冉喻管翁屈饶蒲解柴车项连蓝房华滕符穆司卫祁缪古吉简褚娄窦戚岑景党宫费冷晏席米柏宗瞿桂全佟应臧闵苟邬边卞姬师仇栾隋商刁沙荣巫寇
  桑郎甘仲虞敖巩明佘池查麻苑迟邝官封谈匡鞠惠荆乐冀郁胥南班储原栗燕楚鄢劳谌奚皮粟冼蔺楼盘满闻厉伊仝区郜海阚花权强帅屠豆朴盖练廉禹井祖漆巴丰支卿狄平计索宣晋相初
  门云容敬扈晁芮都普阙浦戈伏鹿薄邸雍辜羊乌母裘亓修邰赫杭况那宿鲜印逯隆茹诸战慕危玉银亢嵇公哈湛宾戎勾茅利呼居揭干但尉冶斯元束檀衣信展阴昝智幸奉植衡富尧闭由萧尚
  庞卓蒙阳牟艾上`.replace(/\s/g, ''),
);
/** A Japanese name, as journals print it. */
const SPACED_NAME = /^[\p{sc=Han}々ヶ]{1,3} (?:[\p{sc=Han}々]{1,3}|[\p{sc=Hira}\p{sc=Kana}]{1,4}\p{sc=Han}?)$/u;
const HAN_NAME = /^\p{sc=Han}{2,4}$/u;
const DOTTED_NAME = /^[\p{sc=Han}\p{sc=Kana}ー]{1,8}(?:[·•・][\p{sc=Han}\p{sc=Kana}ー]{1,8}){1,3}$/u;
const HAN_WORD =
  /下载|全文|阅读|登录|注册|首页|检索|搜索|收藏|分享|导出|引用|关注|关闭|关于|更多|查看|文献|文章|论文|期刊|学报|杂志|研究|技术|科学|管理|分析|方法|简介|信息|中心|中国|日报|新闻|[报网省市]$/;
const LATIN_WORD =
  /^(?:\p{Lu}[\p{L}\p{M}.'’‐-]*|d[aeiou]s?|de[lnr]|della|v[ao]n|te[nr]|l[ae]|bin|[ae]l|y|(?:[ae]l-|d['’])\p{L}+)$/u;
const PAGE_WORD =
  /\b(?:the|of|for|in|on|with|journals?|magazine|proceedings|transactions|reviews?|letters|research|sciences?|studies|analysis|systems?|learning|articles?|papers?|authors?|abstract|download|pdf|html|full|text|view|show|more|share|search|access|open|home|sign|log|login|contents?|citations?|cite|volume|issue|profile|original|information|google|scholar|orcid|united|press|news|help|about|contact|policy|metrics|tools|next|previous)\b/i;
const INSTITUTION =
  /大学|学院|学校|研究[院所室]|医院|实验室|中心|公司|集团|图书馆|科学院|委员会|[局厅系]$|\b(?:universi\p{L}+|institut\p{L}*|college|school|department|dept|faculty|hospital|laborator\p{L}+|labs?|cent(?:er|re)|academy|library|museum|planetarium|inc|ltd|corporation|foundation)\b/iu;

export const isInstitution = (text: string): boolean => INSTITUTION.test(fold(text));

/** Whether a text looks like one person's name, with no label to say so. */
export function isPerson(text: string): boolean {
  if (text.length > 50 || isInstitution(text) || labelOf(text)) return false;
  if (DOTTED_NAME.test(text)) return true;
  if (hasHan(text)) {
    const name = fold(text);
    const isShaped = SPACED_NAME.test(text) || (HAN_NAME.test(text) && SURNAMES.has(name.charAt(0)));
    return isShaped && !HAN_WORD.test(name) && isName(name);
  }
  const words = text.split(/,? |,/);
  const areWords = words.length >= 2 && words.length <= 5 && words.every((word) => LATIN_WORD.test(word));
  // `On` and `In` are also Chinese and Korean names, but not beside three other words.
  return areWords && !PAGE_WORD.test(words.length < 3 ? text.replace(/\b[IO]n\b/, '') : text);
}

const MARKS =
  /[(（]\d\d?(?:[,， *]{1,2}\d\d?){0,5}[)）]|(?<=[\p{L}.] ?)\d{1,2}(?: ?[,，] ?\d{1,2}){0,9}(?![\d\p{sc=Latin}])|[¹²³⁰-⁹✉§¶△▲∗＊]/gu;
const INITIALS = /^(?:\p{Lu}\.[ -]?){1,4}$|^Jr\.?$/u;

/** `Roe, A., Xu, B. C.` names two people, and `Ann Roe, Bo Xu` does too. */
function pairedAtCommas(text: string): string {
  const parts = text.split(',').map(cleanText).filter(Boolean);
  const areInPairs = parts.length % 2 === 0 && parts.some((part) => !part.includes(' ')) && !hasHan(text);
  const goesOn = (part: string, at: number): boolean => (areInPairs ? at % 2 === 1 : INITIALS.test(part));
  return parts.map((part, at) => (at === 0 ? '' : goesOn(part, at) ? ', ' : ';') + part).join('');
}

/** Spaces part Chinese names, but may also stand inside one: `王 红`, `大野 尚仁`. */
function splitAtSpaces(text: string, _: number, byline: string[]): string[] {
  if (!/^[\p{sc=Han}· ]+$/u.test(text)) return [text];
  const words = text.replace(/(?<=^| )(\S) (\S)(?= |$)/g, '$1$2').split(' ');
  const areNames = words.length !== 2 || (byline.length === 1 && words.every(isPerson));
  return areNames ? words : [text];
}

/** The entries of a text that is known to be a byline, without footnote marks. They need not look like names. */
export function bylineParts(text: string): string[] {
  const bare = cleanText(text)
    .replace(/^by:? /i, '')
    .replace(/\[[\d,，\s]{1,20}\]|[*†‡#]/g, ' ')
    .replace(/(?<=\p{sc=Han}) ?[(（][\p{sc=Latin} ,.'-]{3,40}[)）]/gu, ';')
    .replace(MARKS, ';')
    .replace(/,? ?(?:\bet al\b\.?|(?<=\p{sc=Han}{2}|[ ,，;；])等\.?$|…|\.{3})/gu, ';');
  const groups = bare.split(/[;；、|/]| [·•] /).map((group) => cleanText(group).replace(/^[,，] ?|[,，]$/g, ''));
  return groups
    .flatMap((group) => group.split(/(?:^|,? )(?:and|&)(?: |$)/))
    .flatMap((group) => pairedAtCommas(group.replaceAll('，', ',')).split(';'))
    .flatMap((part) => splitNames(part.replace(/(?<=\p{Ll}{3}|\p{sc=Han}| \p{Lu}{2})\.$/u, '')))
    .flatMap(splitAtSpaces)
    .filter((name) => name !== '等');
}

/**
 * The people in a text, if it surely is a byline.
 * @param rareShare how many of the names may be rare ones. Where a byline is expected, more can be let pass.
 */
export function namesIn(text: string, rareShare = 1 / 3): string[] | undefined {
  if (text.length > 5000) return undefined;
  const names = bylineParts(text);
  const odd = names.filter((name) => !isPerson(name));
  const mayBeName = (name: string): boolean =>
    hasHan(name)
      ? HAN_NAME.test(name) && !HAN_WORD.test(name)
      : /^[\p{L} .'’-]{2,30}$/u.test(name) && !PAGE_WORD.test(name);
  const isByline =
    odd.length <= rareShare * names.length && odd.every((name) => mayBeName(name) && !isInstitution(name));
  return names.length > 0 && isByline ? names : undefined;
}

const MONTH =
  '(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\\b\\.?';
const YEAR = '(?:1[5-9]|20)\\d\\d';
const WORDED_DATE = new RegExp(
  `(?:\\b(\\d\\d?)[ -])?\\b(${MONTH})(?: ?[-/–] ?${MONTH})?(?: (\\d\\d?),?)?[ ,-]{1,2}(${YEAR})\\b|\\b(${YEAR}) (${MONTH})(?: (\\d\\d?)\\b)?`,
  'i',
);

/** As `readDate`, and also where the month is a word: `3 May 2009`, `Sep/Oct 1999`, `2009 May 3`. */
export function dateIn(text: string): Pick<PaperRecord, 'date' | 'year'> {
  const plain = readDate(text);
  const [, dayBefore, month, dayAfter, year, yearFirst, monthAfter, dayLast] = WORDED_DATE.exec(text) ?? [];
  const worded = readDate(
    `${year ?? yearFirst}-${monthIn(month ?? monthAfter ?? '')}-${dayBefore ?? dayAfter ?? dayLast}`,
  );
  return worded.year === plain.year && plain.date?.length === 4 ? worded : plain;
}

const NUMERIC_DATE = new RegExp(
  `^(?:${YEAR}(?: ?[-/.年] ?\\d\\d?){0,2}[年月日]?|\\d\\d?[/.]\\d\\d?[/.]${YEAR})(?:[ T]\\d\\d?:[\\d:.Z+]+)?$`,
);

/** Whether a text is a date or a year, and nothing else. */
export function isDate(text: string): boolean {
  const bare = text.replace(/^[([（]|[)\]）.]$/g, '');
  return NUMERIC_DATE.test(bare) || WORDED_DATE.exec(bare)?.[0] === bare;
}

export type Placement = Pick<PaperRecord, 'venue' | 'date' | 'year' | 'volume' | 'issue' | 'pages'>;

const RANGE = '[A-Za-z]?\\d{1,7}(?: ?[-–—~～] ?[A-Za-z]?\\d{1,7})';
const VOLUME = /\bvol(?:ume)?\b\.?:? ?(\d{1,4})|(?<![\d.])第? ?(\d{1,4}) ?[卷巻]/i;
const ISSUE = /\b(?:issue|no|number|iss)\b\.?:? ?\(?(\d{1,4}(?:[-/]\d{1,2})?)|(?<![\d.])第? ?(S?\d{1,3}) ?[期号]/i;
const PAGES = new RegExp(
  `(?:\\b(?:pp?|pages?)\\b\\.?:? ?|[期号)][ ,:]{0,3}P?|\\d ?: ?)(${RANGE}(?:[+,]\\d{1,5}(?![\\d年]))*)(?![\\d-])`,
  'i',
);
/** `12(3)` or `451, 12-15`, where no word says which number is which. */
const BARE_NUMBERS = new RegExp(
  `(?<![\\w.-])(\\d{1,4}) ?(?:\\((S?\\d{1,3}(?:[-/]\\d\\d?)?)\\)|[,:] ?(${RANGE}|e?\\d{1,7}(?= \\(${YEAR}\\))))`,
);
const FIRST_NUMBER = new RegExp(
  `\\b(?:vol(?:ume)?|issue|no|pp)\\b\\.?:? ?\\(?\\d|(?:\\b\\d\\d? )?\\b${MONTH}[-/ ,\\w]{0,12}${YEAR}|第? ?(?<!\\w)\\d`,
  'i',
);

function venueIn(text: string): string | undefined {
  const quoted = /《([^《》]+)》/.exec(text)?.[1];
  const name = quoted ?? text.replace(/^in:? |^\d{1,3}[:.] |^[\s.,:;-]+/i, '').replace(/[\s.,:;(|›>»-]{1,9}$/, '');
  return /\p{L}{2}/u.test(name) && name.length <= 200 && !/[>›»]/.test(name) ? name.trim() : undefined;
}

/**
 * What a line such as `《情报学报》2019年第3期 12-19` or `Nature 451, 12-15 (2008)` says. The venue is whatever stands
 * before the numbers, so the text should not begin with authors or a title. A text with no numbers gives nothing.
 */
export function citationIn(line: string): Placement {
  if (line.length > 400) return {};
  const text = narrowed(cleanText(line))
    .replace(
      /(?:\bdoi ?:? ?|https?:\/\/\S*?)?\b10\.\d{4,9}\/\S+|\bISSN:? ?[\dX-]{9}|,? ?共\d+页|\b(?:Epub|Received)\b.*/gi,
      '',
    )
    .trim();
  const [volume, issue] = [VOLUME, ISSUE].map((form) => form.exec(text)?.slice(1).find(Boolean));
  const bare = BARE_NUMBERS.exec(text);
  const isYear = (number?: string): boolean => new RegExp(`^${YEAR}$`).test(number ?? '');
  const pages = PAGES.exec(text)?.[1] ?? bare?.[3];
  // Pages such as 1984-1991 are no years.
  const dated = dateIn(pages ? text.replace(pages, '') : text);
  const listed = readMedicalCitation(text) ?? (/^[^《(]*[,.] ?\d{4}[,(]/.test(text) ? readCitation(text) : undefined);
  const found = withoutEmpty({
    ...dated,
    volume: volume ?? (isYear(bare?.[1]) ? undefined : bare?.[1]) ?? listed?.volume?.match(/^\d+$/)?.[0],
    issue: issue ?? bare?.[2] ?? listed?.issue,
    pages: readPages(pages ?? listed?.pages),
  });
  if (Object.keys(found).length === 0) return {};
  const before = text.includes('《') ? text : text.slice(0, FIRST_NUMBER.exec(text)?.index);
  return withoutEmpty({ venue: venueIn(listed && !volume ? listed.venue : before), ...found });
}
