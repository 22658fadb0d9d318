import type { Edit, Span } from './span';

/** Both count from 0. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

const isBreak = (character: string | undefined): boolean => character === '\n' || character === '\r';

/** The lines that `span` lies on, without the last line break or a byte order mark. */
export function linesAround(text: string, span: Span): Span {
  let { start, end } = span;
  while (start > 0 && !isBreak(text[start - 1])) start--;
  while (end < text.length && !isBreak(text[end])) end++;
  return { start: start === 0 && span.start > 0 && text.startsWith('\uFEFF') ? 1 : start, end };
}

export function deleteLines(text: string, span: Span): Edit {
  const { start, end } = linesAround(text, span);
  return { start, end: Math.min(text.length, end + (text.startsWith('\r\n', end) ? 2 : 1)), text: '' };
}

export function lineBreakOf(text: string): string {
  return /\r\n|\n|\r/.exec(text)?.[0] ?? '\n';
}

/** Adds lines below the one that `span` ends on, with the file's own line breaks. */
export function insertLinesAfter(text: string, span: Span, lines: readonly string[]): Edit {
  const { end } = linesAround(text, span);
  const lineBreak = lineBreakOf(text);
  return { start: end, end, text: lines.map((line) => lineBreak + line).join('') };
}

export class LineIndex {
  private readonly starts = [0];

  constructor(private readonly text: string) {
    for (const match of text.matchAll(/\r\n|\n|\r/g)) this.starts.push(match.index + match[0].length);
  }

  positionAt(offset: number): Position {
    let low = 0;
    let high = this.starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.starts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low, character: offset - this.starts[low]! };
  }

  offsetAt({ line, character }: Position): number {
    const { start, end } = this.lineSpan(line);
    return Math.min(start + character, end);
  }

  /** A line without its break; past the last line, the end of the text. */
  lineSpan(line: number): Span {
    const start = this.starts[line] ?? this.text.length;
    let end = this.starts[line + 1] ?? this.text.length;
    while (end > start && isBreak(this.text[end - 1])) end--;
    return { start, end };
  }
}

export function firstLineOf(text: string): string {
  const end = text.indexOf('\n');
  return end < 0 ? text : text.slice(0, end);
}
