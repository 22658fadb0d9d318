/** Maven puts a space before the parenthesis, and a web page may have escaped `<init>`. */
const CALL = String.raw`[\w$@/<>&;-]{1,200}(?:\.{1,3}[\w$@/<>&;-]{1,200}){1,30} ?\([^()\n]{0,200}\)`;
const JAR = String.raw`(?: ~?\[[^[\]\n]{0,200}\])?`;
const MORE = String.raw`(?:\.\.\.|…) ?\d+ (?:more|common frames omitted)`;
const FRAME = new RegExp(String.raw`^at\s${CALL}`);
/** `flink run` prints the frames of an invalid program without "at". */
const BARE_FRAME = /^[\w$/]{1,200}(?:\.[\w$<>/]{1,200}){1,30}\((?:[\w$]+\.\w+:\d+|Native Method|Unknown Source)\)$/;
const OTHER_STACK_LINE = new RegExp(String.raw`^(?:${MORE}|(?:Caused by|Suppressed): )`);
/** A frame that was cut short, or frames that the author left out. */
const STUB = /^(?:at [\w$]+[./]\S*|\.\.\.+|…|\[\.\.\.\])$/;
const NEXT = String.raw`(?=\s*$|\s+at [\w$]+[./]|\s*${MORE}|\s*(?:Caused by|Suppressed): )`;
const FLATTENED = new RegExp(String.raw`(?<=^|\s)(at ${CALL}${JAR}${NEXT}|${MORE})`, 'g');
const ESCAPED_FRAME = /\\n(?:\\+t| +)at /;
/** It looks at the starts of lines alone, since every logged trace is tested. */
const DAMAGE = /\n(?:[ \u00a0]*at | +Caused by: |\n\tat |\t\.\.\. \d+ common)/;
const MAY_HOLD_FRAME = /\(|Caused by: | more/;
const MAX_DEPTH = 16;

/** These take a line without its indentation. */
export const isFrame = (line: string): boolean => FRAME.test(line);
export const isBareFrame = (line: string): boolean => BARE_FRAME.test(line);
export const isStackLine = (line: string): boolean => isFrame(line) || OTHER_STACK_LINE.test(line);
export const isFrameStub = (line: string): boolean => STUB.test(line);

/** Whether one line holds a whole trace, with spaces or `\n` where its line breaks were. */
export const holdsFrames = (line: string): boolean => ESCAPED_FRAME.test(line) || line.search(FLATTENED) > 0;

/** Whether a text has frames, and has them as Java prints them. */
export const isIntact = (text: string): boolean =>
  text.includes('\n\tat ') && !text.startsWith('at ') && !DAMAGE.test(text);

/** Gives a stack trace the line breaks and tabs that it had before it was pasted. Text that has them stays as it is. */
export function restoreTrace(pasted: string): string {
  if (isIntact(pasted) || !MAY_HOLD_FRAME.test(pasted)) return pasted;
  const text = ESCAPED_FRAME.test(pasted) ? unescaped(pasted) : pasted;
  const lines = text.replace(/[\u00a0\u2002\u2003\u3000]/g, ' ').split('\n');
  const restored: string[] = [];
  /** The indentation of each "Suppressed:" that the line lies within. */
  const suppressed: number[] = [];
  let afterFrame = false;
  for (const line of lines.flatMap(unflattened)) {
    const content = line.trim();
    const indent = line.length - line.trimStart().length;
    if (content === '' && afterFrame) continue;
    const isCause = content.startsWith('Caused by: ');
    const isBare: boolean = isBareFrame(content) && (afterFrame || indent > 0);
    afterFrame = !isCause && (isBare || isStackLine(content) || (afterFrame && isFrameStub(content)));
    if (!afterFrame && !isCause) {
      restored.push(line);
      continue;
    }
    // Without indentation, only a cause can be told to end a suppressed exception.
    const leaves = (outer: number): boolean =>
      isCause ? indent < outer || indent === 0 : indent <= outer && indent > 0;
    while (suppressed.length > 0 && leaves(suppressed.at(-1)!)) suppressed.pop();
    const tabs = '\t'.repeat(suppressed.length + (isCause ? 0 : 1));
    if (content.startsWith('Suppressed: ')) {
      if (suppressed.length < MAX_DEPTH && (indent > 0 || suppressed.length === 0)) suppressed.push(indent);
      afterFrame = false;
    }
    restored.push(tabs + (afterFrame ? tidied(isBare ? `at ${content}` : content) : line.trimStart()));
  }
  return restored.join('\n');
}

const tidied = (frame: string): string =>
  frame
    .replace(/^at\s+(\S+) \(/, 'at $1(')
    .replace(/&lt;(\w+)&gt;/, '<$1>')
    .replace(/^(?:\.\.\.|…) ?(\d+) (?:more|common frames omitted)/, '... $1 more');

/** As it stood in a JSON string, which may have stood in another. */
const unescaped = (text: string): string =>
  text.replace(/\\{1,8}([nrt"])/g, (_, letter: string) => ({ n: '\n', r: '', t: '\t' })[letter] ?? letter);

function unflattened(line: string): string[] {
  const parts = line.split(FLATTENED);
  if (parts.length === 1 || (parts.length === 3 && `${parts[0]}${parts[2]}`.trim() === '')) return [line];
  return parts.map((part) => part.trim()).filter(Boolean);
}
