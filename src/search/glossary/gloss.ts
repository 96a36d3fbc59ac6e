const LONGEST_WORDS = 10;
const LONGEST_CHARACTERS = 120;
const PHRASE = /^[A-Za-z\d][A-Za-z\d '’/‐–-]*$/;
const FUNCTION_WORD = /^(?:a|an|the|of|on|in|for|and|to|with|by|as|based)$/i;
const CITATION = /\bet al\b|\b(?:19|20)\d\d$/;

export interface Gloss {
  english: string;
  abbreviation: string | null;
  /** How many words carry its meaning. */
  words: number;
}

/** CNN, PConv and Hb A1c are; Diabetic and T cell are not. */
function isAbbreviation(part: string): boolean {
  const words = part.split(' ');
  return words.length <= 2 && !words.some((word) => /^[A-Za-z][a-z]{3,}(?:-|$)/.test(word) && !/.[A-Z]/.test(word));
}

/**
 * The English term in a pair of brackets, if they hold one and at most its abbreviation.
 * @example readGloss('convolutional neural network,简称CNN') // { english: 'convolutional neural network', abbreviation: 'CNN', … }
 */
export function readGloss(inside: string): Gloss | undefined {
  const parts = inside
    .split(/[,;]|(?:以?下文?|后)?(?:简称|缩写|简写|简记)为?:?/)
    .map((part) => part.replace(/["“”]/g, '').replace(/\s+/g, ' ').trim())
    .filter(Boolean);
  if (parts.length > 2 || !parts.every((part) => PHRASE.test(part)) || CITATION.test(parts[1] ?? '')) return undefined;
  const [english, other] = parts.filter((part) => !isAbbreviation(part));
  if (!english || other || english.length > LONGEST_CHARACTERS || /^\d+ |\bet al\b/.test(english)) return undefined;
  const words = english.split(/[ /‐–-]+/).filter((word) => !FUNCTION_WORD.test(word)).length;
  if (words === 0 || words > LONGEST_WORDS) return undefined;
  return { english, abbreviation: parts.find((part) => part !== english) ?? null, words };
}

const CHARACTERS_A_WORD = 2.1;
const LONGEST_TERM = 24;
const LEAST_SCORE = 1;

/** Words that lead up to a term. None starts one, and few stand inside one. */
const LEAD_INS = `的 了 和 与 及 或 是 将 把 被 而 其 该 等 在 为 对 以 于 由 用 从 即 如 中 有 到 并 基于 利用 采用 使用 运用 应用 通过 结合
  用于 针对 提出 引入 包括 称为 随着 根据 借助 构建 建立 设计 探讨 探究 分析 研究 了解 进行 一种 一个 一类 这种 两种 种 个 国内外 我国 作为
  以及 对于 关于 有关 首先 然后 其次 最后 同时 其中 目前 当前 传统 现有 经典 改进 融合 加入 添加 嵌入 选取 选用 计算 提取 实现 得到 获得
  评估 评价 比较 观察 检测 治疗 导致 提高 提升 降低 解决 输入 训练 搭建 定义 涉及 关注 介绍 总结 梳理 探索 本文 目的 方法 背景 近年来
  显示 表明 增加 绘制 下 所以 因此 较 主流 优化 处理 国际 发现 考虑 开发 开展 提供 存在 影响 患者 组 年`;
const LEAD_IN_WORDS = new Set(LEAD_INS.split(/\s+/));
/** These tell a sentence from a term wherever they stand. */
const GRAMMAR = /[的了是将把]|本文|基于|利用|采用|使用|运用|通过|提出|一种|针对|进行|包括|称为|借助|引入|显示/;
/** Standing as words, these seldom start a term or lie inside one. */
const PARTICLE = /^[和与及或被而其该等在为以于由从即较并]$/;
/** What a Chinese term may end in, although the English has no word for it. */
const KIND = /(?:模型|算法|方法|技术|模块|系统|数据库|数据集|理论|策略|框架|网络|机制|结构|平台|软件|项目|公司)$/;
const KIND_IN_ENGLISH =
  /model|algorithm|method|techn|module|block|system|data|theory|strateg|framework|net|mechanism|structure|platform|software|project/i;
const TAIL = /[\p{sc=Han}A-Za-z\d‐–/-]+$/u;
const LATIN = /[A-Za-z\d]/;

const segmenter = new Intl.Segmenter('zh', { granularity: 'word' });

export interface Surroundings {
  /** The paper's title and abstract. */
  text: string;
  keywords: Set<string>;
}

/** A run of Latin letters stands for about one word. */
const lengthOf = (term: string): number => term.replace(/[A-Za-z\d]+/g, '..').replace(/[‐–/-]/g, '').length;

/** Whether the term stands again in the paper, and not always after the same character: then it can begin there. */
function beginsElsewhere(term: string, text: string): boolean {
  const leads = text.split(term).slice(0, -1);
  return leads.length > 1 && new Set(leads.map((lead) => /\p{L}$/u.exec(lead.slice(-1))?.[0] ?? lead)).size > 1;
}

/**
 * Chinese has no spaces, so where the term before a gloss begins must be judged. Each word of the clause is scored as
 * its start: by the length that the English leads one to expect, the word before, and the paper's other uses of it.
 * @example glossedTerm('本文采用循环神经网络', readGloss('recurrent neural network'), paper) // '循环神经网络'
 */
export function glossedTerm(lead: string, gloss: Gloss, { text, keywords }: Surroundings): string | undefined {
  const bare = lead.trimEnd().replace(/["”’》」]$/, '');
  const whole = TAIL.exec(bare)?.[0] ?? '';
  // What ends in Latin letters is an abbreviation, and the brackets only spell it out.
  if (!/\p{sc=Han}$/u.test(whole)) return undefined;
  const clause = whole.slice(-LONGEST_TERM);
  const words = [...segmenter.segment(clause)];
  const isQuoted = bare !== lead.trimEnd();
  const spare = KIND_IN_ENGLISH.test(gloss.english) ? 0 : (KIND.exec(clause)?.[0].length ?? 0);
  const expected = CHARACTERS_A_WORD * gloss.words + 0.3;
  const joints = gloss.english.match(/ (?:and|or) /gi)?.length ?? 0;
  const hasClause = /\b(?:based|with|for|assisted|driven)\b/i.test(gloss.english);
  let best: { term?: string; score: number } = { score: LEAST_SCORE };
  for (const [nth, { segment, index }] of words.entries()) {
    const term = clause.slice(index);
    const length = lengthOf(term);
    if (length - spare < 2 || /^[‐–/-]/.test(term) || GRAMMAR.test(term)) continue;
    const before = words[nth - 1]?.segment ?? '';
    if (/[‐–/-]/.test(before)) continue;
    const opens = index === 0 && clause === whole;
    const isLed = LEAD_IN_WORDS.has(before) || LEAD_IN_WORDS.has(clause.slice(Math.max(0, index - 2), index));
    const misfit = Math.min(...[length, length - spare].map((size) => Math.abs(Math.log(size / expected))));
    const isKeyword = keywords.has(term);
    const startsAsLeadIn = LEAD_IN_WORDS.has(segment) || LEAD_IN_WORDS.has(term.slice(0, 2));
    const particles = words.slice(nth).filter((word) => PARTICLE.test(word.segment)).length;
    const score =
      (opens && isQuoted ? 5 : opens || isLed ? 3 : 0) +
      // A keyword well short of the length is only the term's head, as 神经网络 is of 循环神经网络.
      (isKeyword && length > 0.7 * expected ? 2.5 : 0) +
      (beginsElsewhere(term, text) ? 1.2 : 0) -
      (startsAsLeadIn && !isKeyword ? 1.5 : 0) -
      (isKeyword ? 0 : 1.5 * Math.max(0, particles - joints)) -
      // After 的, a short term is the tail of a longer one: 基于体素的形态学分析 is voxel-based morphometry.
      (before === '的' && length - spare < expected && (length < 0.8 * expected || hasClause) ? 3 : 0) -
      (LATIN.test(term) && !LATIN.test(term[0] ?? '') ? 0.5 : 0) -
      // One English word in brackets is as often a name or an example as a translation.
      (gloss.words === 1 && spare > 0 ? 3 : 0) -
      5 * misfit;
    if (score > best.score) best = { term, score };
  }
  return best.term;
}
