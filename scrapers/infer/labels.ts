import { COLUMN_NAMES } from '../../src/paper/column-names.ts';
import { squash } from '../../src/paper/fold.ts';

/** What web pages and their replies call a field, beyond the names of columns in exported files. These come first. */
const PAGE_NAMES = {
  title: 'タイトル 論文名 標題 论文名 articleName paperName',
  titleEn: '并列篇名 外文标题 英文タイトル AlternativeTitle OtherTitles enTitle',
  authors:
    'Author(s) Creator Creator(s) AuthorList AuthorName AuthorString Byline 著者名 論文作者 研究生 责任者 作者名',
  authorsEn: '作者英文名 英文作者名',
  affiliations: '机构地区 所属 著者所属 所属机构 工作单位 作者机构地址 Affiliation(s) Institution AuthorInformation',
  abstract: '抄録 要旨 概要 内容提要 提要 内容摘要 论文摘要 abstr abstractText',
  abstractEn: '外文摘要 并列摘要',
  keywords: 'キーワード 关键字词 Keyword(s) IndexTerms UncontrolledKeywords SubjectKeywords',
  keywordsEn: '外文关键词 并列关键词',
  subjects: '主题词 Subject Subjects Subject(s)',
  venue: `ThisPaperAppearsIn AppearsIn PublishedIn PartOf JournalOrPublicationTitle ContainerTitle Conference ConferenceName Periodical
    収録刊行物 掲載誌 雑誌名 誌名 出版物 刊物名称 发表期刊 发表刊物 来源出版物 来源刊物 杂志 授予单位 毕业院校 sourceName`,
  date: `Published FirstPublished DateIssued IssueDate Issued Posted ConferenceTime DateOfConference PublishDate PublishTime 発行日 刊出日期
    出刊日期 发布时间 答辩日期 学位授予日期 论文答辩日期`,
  online: `PublishedOnline AvailableOnline OnlineDate 在线出版日期 在线发表日期 网络出版日期 网络首发时间
    上网日期`,
  year: '発行年 学位授予年份 学位授予年度 毕业年份',
  volume: '巻',
  issue: '号',
  pages: 'OnPage(s) Page(s) ページ 页次',
  citation: `年,卷(期) 卷期 期刊卷期 引用本文 引用格式 本文引用格式 引文格式 CiteThis CiteThisArticle CiteAs HowToCite SuggestedCitation
    RecommendedCitation JournalReference`,
  doi: 'DOI号 DOI码 数字对象标识符',
  funds: '资助项目 项目基金 资助基金',
  citedBy: '被引用数 引用次数 IsReferencedByCount',
  supervisors: '指导教授 指导老师 Supervisor Advisor Tutor',
  classCodes: 'ClassificationCode CLCNumber 中图法分类号',
  degree: '学位类别 学位名称',
  issn: '',
  type: '',
  /** Labels of what is not read. They end the value before them, and their own is taken for nothing else. */
  other: `收稿日期 修回日期 修订日期 录用日期 接受日期 更新日期 更新时间 通讯作者 通信作者 作者简介 下载 下载量 下载次数 浏览 阅读量 页数 大小 专辑
    专题 栏目 操作 序号 编辑 责任编辑 出版社 文章编号 文献标识码 文献标志码 Received Revised Accepted Updated LastRevised LastModified
    DateDeposited DateWritten Download Downloads PageCount Size Editor Editors EditedBy Publisher CorrespondingAuthor Email Copyright
    Language URI URL ISBN PMID Series Comments Inspec OnlineReleaseTime 在线公开时间`,
};

export type Label = keyof typeof PAGE_NAMES;

const FILE_NAMES: Partial<Record<Label, string>> = COLUMN_NAMES.all;
const LABELS = new Map<string, Label>();
for (const table of [PAGE_NAMES, FILE_NAMES]) {
  for (const label of Object.keys(PAGE_NAMES) as Label[]) {
    for (const key of (table[label] ?? '').split(/\s+/).map(squash))
      if (key && !LABELS.has(key)) LABELS.set(key, label);
  }
}

const MAX_LABEL = 40;

/**
 * The field that a whole text names, as a label, a table's heading or a key of JSON does.
 * @example labelOf('【作　者】') === 'authors'
 */
export function labelOf(text: string): Label | undefined {
  if (text.length > MAX_LABEL) return undefined;
  const key = squash(text);
  // A label may be given in two languages: 作者 Author.
  const halves = /^(\p{sc=Han}+)([a-z]+)$/u.exec(key)?.slice(1) ?? [];
  const [first, second] = halves.map((half) => LABELS.get(half));
  return (
    LABELS.get(key) ??
    LABELS.get(key.replace(/^(?:论文|文献|文章)(?=..)/, '')) ??
    (first === second ? first : undefined)
  );
}

const LABELLED = /^\s*(?:[【[［]([^】\]］]{1,30})[】\]］]\s*[:：]?|([^:：—]{1,40})[:：—])\s*/;

/**
 * The label that a text opens with, and what follows it.
 * @example splitLabel('作者：王红') // { label: 'authors', value: '王红' }
 */
export function splitLabel(text: string): { label: Label; value: string } | undefined {
  const match = LABELLED.exec(text);
  const label = match && labelOf(match[1] ?? match[2] ?? '');
  return label ? { label, value: text.slice(match[0].length).trim() } : undefined;
}
