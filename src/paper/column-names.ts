/** Names of columns, and labels in text: the Chinese sites', Siku's, the English databases' and the reference managers'. */
export const COLUMN_NAMES = {
  all: {
    type: `type_crossref type 文献类型 资源类型 类型 ItemType ReferenceType DocumentType DocType PublicationType 来源库 来源数据库 SrcDatabase
      数据库 授予学位 学位级别 学位 DataType ContentType DocumentIdentifier DocTypes ArticleType RefType`,
    title: `title 题名 标题 篇名 题目 论文题目 论文标题 论文名称 文献标题 文章标题 文献题名 中文题名 中文标题 中文篇名 来源篇名 正标题
      书名 专利名称 标准名称 中文标准名称 ArticleTitle DocumentTitle PaperTitle papername_ch ItemTitle TitlePrimary PrimaryTitle
      display_name 文题 文章题目 文献名称 文献篇名`,
    titleEn:
      'titleEn 英文题名 英文标题 英文篇名 英文题目 外文题名 TranslatedTitle EnglishTitle Title(English) 题名（英文） papername_en',
    authors: `AuthorFullNames authors author AuthorNames AuthorsPrimary authorships.author.display_name authorships.raw_author_name
      contributors creators 作者 作者姓名 全部作者 来源作者 中文作者 著者 发明人 GroupAuthors 第一作者 第一责任人 FirstDuty FirstAuthor`,
    editors: 'editors editor BookEditors 编者 主编',
    authorsEn: 'authorsEn 英文作者',
    affiliations: `affiliations affiliation 单位 作者单位 机构 作者机构 机构名称 Organ Addresses AuthorAddress AuthorAddresses
      AuthorAffiliations author_unit Authors(RawAffiliation)
      ResearchOrganizations-standardized authorships.raw_affiliation_strings
      authorships.institutions.display_name institutions 第一机构`,
    abstract: 'abstract 摘要 文摘 中文摘要 Summary AbstractNote 快照 abs_ch Abstract_Orig OriginalAbstract',
    abstractEn: 'abstractEn 英文摘要 Abstract(English) 摘要（英文）',
    keywords: `keywords keyword 关键词 关键字 中文关键词 AuthorKeywords ManualTags 主题词 IndexKeywords
      AutomaticTags keyword_ch keywords.display_name IdentifierKeywords 标引词`,
    subjects: `subjects 主题词 特征词 MeSH MeSHTerms mesh.descriptor_name SubjectTerms SubjectHeadings IndexKeywords IEEETerms KeywordsPlus
      INSPECControlledTerms INSPECNon-ControlledTerms EmtreeMedicalIndexTerms(MajorFocus) EmtreeMedicalIndexTerms EmtreeDrugIndexTerms(MajorFocus)
      EmtreeDrugIndexTerms`,
    publicationTypes: 'publicationTypes DocumentType DocType DocTypes PublicationType',
    keywordsEn: 'keywordsEn 英文关键词',
    venue: `venue 刊名 期刊 期刊名称 期刊名 来源期刊 文献来源 来源 出处 报纸中文名 报纸名称 会议名称 学位授予单位 journal SourceTitle
      PublicationTitle JournalTitle Journal/Book Publication journal_ch JournalName LiteratureSource PeriodicalFull PubTitle
      primary_location.source.display_name host_venue.display_name SecondaryTitle TitleSecondary Source PeriodicalAbbrev
      AbbreviatedSourceTitle JournalAbbreviation JournalISOAbbreviation BookSeriesTitle`,
    venueEn: 'venueEn 英文刊名',
    date: `date 发表时间 发表日期 出版时间 出版日期 日期 报纸日期 公开日 公开日期 发布日期 会议时间 PubTime PublicationDate DateOfPublication
      PublicationDate(print) DatePublished PubDate CoverDate PublicationDate(online) OnlineDate PubDateFreeFrom PubDateFreeForm`,
    year: 'year 年 年份 年度 出版年 出版年份 发表年份 发表年度 学位年度 年鉴年份 PublicationYear PublishedYear PubYear',
    volume: 'volume 卷 卷号 Roll JournalVolume biblio.volume Vol',
    issue: 'issue 期 期号 Period JournalIssue IssueNumber IssueNo biblio.issue',
    pages: 'pages 页码 页 起止页码 版号 Page Pagination PageRange 页码范围',
    firstPage: 'firstPage 起始页 StartPage PageStart biblio.first_page BeginningPage',
    lastPage: 'lastPage 结束页 EndPage PageEnd biblio.last_page OtherPages EndingPage',
    articleNumber: 'ArticleNumber ArtNo ArticleNo',
    pageCount: '页数 PageCount',
    citation: '年代卷期 年卷期 Citation',
    doi: 'doi ItemDOI DigitalObjectIdentifier DOILink',
    issn: 'issn ISSN号 国际标准刊号 ISSNs ISSN/ISBN primary_location.source.issn_l eISSN',
    pmid: 'pmid PubMedID MedlinePMID ids.pmid',
    funds:
      'funds fund 基金 基金项目 基金资助 FundingDetails FundingOrgs foundation FundingInformation Funder Funding grants.funder_display_name',
    citedBy: `citedBy 被引 被引量 被引频次 被引次数 TimesCitedAllDatabases TimesCited TimesCitedWoSCore Cites
      cited_by_count CitingWorksCount ArticleCitationCount CitationCount`,
    language: 'language 语种 语言 LanguageOfOriginalDocument ArticleLanguage',
    degree: 'degree 授予学位 学位级别 学位',
    supervisors: 'supervisors 导师 导师姓名 指导教师 Teacher',
    proceedings: 'proceedings 论文集 论文集名称 会议录名称 母体文献',
    publisher: 'publisher 出版社 出版者 出版单位 申请人 BookPublisher primary_location.source.host_organization_name',
    place: 'place 出版地 会议地点 PlaceOfPublication',
    number: 'number 公开号 专利号 标准号',
    classCodes: 'classCodes 中图分类号 分类号 中图类号 CLC',
    references: 'CitedReferences References 参考文献',
    retracted: 'retracted is_retracted',
    notes: 'DocumentType PublicationType PublicationStage Extra',
    provider: 'DatabaseProvider LibraryCatalog Database 数据库 来源数据库 来源 Source',
    id: 'UTUniqueWOSID EID ids.openalex LensID PublicationID',
    url: `url 网址 链接 原文链接 Link EmbaseLink PLink ArticleURL DocumentURL ExternalURL Links
      primary_location.landing_page_url DimensionsURL PDFLink`,
  },
  thesis: {
    venue:
      'venue 学位授予单位 授予单位 学校 文献来源 来源 出处 刊名 Source LiteratureSource publisher 大学 University SourceTitle',
    degree: 'degree 授予学位 学位级别 学位 来源库 SrcDatabase 数据库 文献类型',
  },
  conference: {
    venue: `venue 会议名称 ConferenceName ConferenceTitle 文献来源 来源 出处 论文集 SourceTitle PublicationTitle Source LiteratureSource BookTitle
      AnthologyTitle PubTitle primary_location.source.display_name TitleSecondary SecondaryTitle PeriodicalFull journal 刊名`,
    proceedings: 'proceedings 论文集 论文集名称 会议录名称 母体文献 SourceTitle PublicationTitle',
  },
  chapter: {
    venue: `venue BookTitle AnthologyTitle TitleSecondary SecondaryTitle 母体文献 SourceTitle PublicationTitle PubTitle
      Journal/Book journal primary_location.source.display_name 来源 出处 Source`,
  },
};
