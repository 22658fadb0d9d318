import type { FieldCondition } from '../query/compile';

/** The standard analyzer keeps the first kind inside one token, and makes a token of each of the second. */
const WORD = /[a-z0-9]+|[\u4e00-\u9fa5]+/gi;
const MAX_WORD_LENGTH = 40;

export const isChinese = (word: string): boolean => word >= '\u4e00';

/** Alternatives, each a list of words in lower case. A value that meets the condition holds all of one list. */
export function requiredWords(condition: FieldCondition): string[][] {
  switch (condition.type) {
    case 'equals':
    case 'contains':
      return [wordsOf(condition.pieces.join(' '))];
    case 'level':
      return condition.levels.map(wordsOf);
    case 'regex':
      return literalsOf(condition.pattern).map(wordsOf);
    default:
      return [[]];
  }
}

/** The longest first, as they are the rarest. */
function wordsOf(text: string): string[] {
  const words = (text.match(WORD) ?? []).map((word) => word.slice(0, MAX_WORD_LENGTH).toLowerCase());
  return [...new Set(words)].sort((a, b) => b.length - a.length);
}

const REGEX_TOKEN = /\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]|\{[\d,]*\}|./gs;

/** For each top-level branch of an expression, the text that it must match, with a space for all that varies. */
function literalsOf(pattern: string): string[] {
  if (/\\[QxpP\d]/.test(pattern)) return [''];
  const branches = [''];
  let depth = 0;
  // Flags alone are no group: a quantifier after them applies to what stands before.
  for (const [token] of pattern.replace(/(?<!\\)(?:\(\?[a-zU-]*\))+(?=[*?{])/g, '*').matchAll(REGEX_TOKEN)) {
    let text = branches.pop()!;
    if (token === '(') depth++;
    if (depth > 0) text += ' ';
    else if (token === '|') [, text] = [branches.push(text), ''];
    else if (/^[*?{]/.test(token)) text = `${text.replace(/.\+*$/s, '')} `;
    else text += token.length === 1 ? token : ' ';
    if (token === ')') depth--;
    branches.push(text);
  }
  return branches;
}
