// Splits a script into simple commands, following its variables as far as they are sure.
import { oncePerRecentText } from '../../../core/once';
import type { Span } from '../../../core/span';
import { Lexer, type ShellProblem } from './lexer';
import { Variables } from './variables';
import type { Word } from './word';

export interface Command {
  /** Without leading assignments, keywords and redirections. */
  readonly words: readonly Word[];
  readonly span: Span;
}

export interface Script {
  readonly commands: readonly Command[];
  readonly problems: readonly ShellProblem[];
}

const BLANKS = /(?:[ \t\uFEFF]|\r(?!$))+/my;
const COMMENT = /#[^\n]*/y;
const HERE_DOCUMENT = /<<(?!<)-?[ \t]*['"\\]?([A-Za-z_][\w.-]*)['"]?/y;
const REDIRECTION = /(?:\d{0,2}(?:<<<|[<>]&|>>|>\||<>|[<>])|&>>?)[ \t]*/y;
const SEPARATOR = /\r?\n|&&|\|\||[;&|()\r]/y;
const ASSIGNMENT = /([A-Za-z_]\w*)(\+?)=/y;

const DECLARERS = ['export', 'local', 'readonly', 'declare', 'typeset'];
const BLOCK_DEPTHS: ReadonlyMap<string, number> = new Map([
  ...['if', 'while', 'until', 'for', 'case', 'select', '{'].map((keyword) => [keyword, 1] as const),
  ...['fi', 'done', 'esac', '}'].map((keyword) => [keyword, -1] as const),
  ...['then', 'else', 'elif', 'do', '!'].map((keyword) => [keyword, 0] as const),
]);

export const parseScript = oncePerRecentText(1, (text): Script => {
  const reader = new ScriptReader(text);
  reader.readCommands(false);
  return { commands: reader.commands, problems: reader.lexer.problems };
});

class ScriptReader {
  readonly commands: Command[] = [];
  readonly lexer: Lexer;
  private readonly variables = new Variables();
  private readonly hereDocuments: string[] = [];
  private blockDepth = 0;

  constructor(private readonly text: string) {
    this.lexer = new Lexer(text, this.variables, () => this.readCommands(true));
  }

  readCommands(isSubstitution: boolean): void {
    let parentheses = 0;
    let separator = '';
    while (this.lexer.offset < this.text.length) {
      this.readCommand(separator === '&&' || separator === '||');
      separator = this.lexer.take(SEPARATOR)?.[0] ?? '';
      if (separator.endsWith('\n')) this.skipHereDocuments();
      else if (separator === '(') parentheses++;
      else if (separator === ')' && --parentheses < 0 && isSubstitution) return;
    }
  }

  private readCommand(isConditional: boolean): void {
    const { lexer } = this;
    const words: Word[] = [];
    let span: Span | undefined;
    while (this.skipToWord()) {
      const start = lexer.offset;
      const assignment = words.length === 0 || DECLARERS.includes(words[0]!.text) ? lexer.take(ASSIGNMENT) : null;
      if (assignment) {
        this.readAssignment(assignment[1]!, assignment[2] === '+', isConditional || this.blockDepth > 0);
        continue;
      }
      const read = lexer.readWords({ splits: true });
      const keyword = this.text.slice(start, lexer.offset);
      if (words.length === 0 || keyword === '{')
        this.blockDepth = Math.max(0, this.blockDepth + (BLOCK_DEPTHS.get(keyword) ?? 0));
      if (words.length === 0 && BLOCK_DEPTHS.has(keyword) && keyword !== 'for') continue;
      for (const word of read) words.push(word);
      span = { start: span?.start ?? start, end: lexer.offset };
    }
    if (!span || words.length === 0) return;
    this.commands.push({ words, span });
    this.noteUnseenAssignments(words);
  }

  /** Passes blanks, comments and redirections. False at the end of the command. */
  private skipToWord(): boolean {
    const { lexer } = this;
    for (;;) {
      if (lexer.take(BLANKS) || lexer.takeContinuation() || lexer.take(COMMENT)) continue;
      const hereDocument = lexer.take(HERE_DOCUMENT);
      if (hereDocument) this.hereDocuments.push(hereDocument[1]!);
      else if (lexer.take(REDIRECTION)) lexer.readWords({ splits: false });
      else return !/^[\r\n;&|()]?$/.test(this.text.charAt(lexer.offset));
    }
  }

  private readAssignment(name: string, appends: boolean, isConditional: boolean): void {
    const { lexer, variables } = this;
    variables.beginAssignment();
    const unknown = [[{ text: name, start: lexer.offset - name.length - 2, isUnknown: true }]];
    const before = appends ? (variables.get(name) ?? unknown) : [];
    if (!lexer.take(/\(/y)) {
      const pieces = lexer.readWords({ splits: false }).flatMap((word) => word.pieces);
      return variables.assign(name, [[...(before[0] ?? []), ...pieces]], isConditional);
    }
    const elements = [...before];
    do {
      while (this.skipToWord()) for (const word of lexer.readWords({ splits: true })) elements.push(word.pieces);
    } while (lexer.take(/\r?\n/y));
    lexer.take(/\)/y);
    variables.assign(name, elements, isConditional);
  }

  private noteUnseenAssignments(words: readonly Word[]): void {
    const program = words[0]!.text;
    if (['source', '.', 'eval'].includes(program)) this.variables.forget();
    else if (['read', 'for', 'getopts', 'unset'].includes(program))
      this.variables.forget(words.map(({ text }) => text));
  }

  private skipHereDocuments(): void {
    for (const end of this.hereDocuments.splice(0)) {
      let line;
      do line = this.lexer.take(/[^\n]*\n?/y)![0];
      while (line !== '' && line.trim() !== end);
    }
  }
}
