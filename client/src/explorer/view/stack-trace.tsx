import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Stack } from '../../../../server/src/protocol/explorer-data';
import { Icon } from '../../ui/controls';
import { counted } from '../../ui/figures';
import { locate, send } from './bridge';
import { Highlighted } from './marked';
import { foldStack, sliceMarked, stackLines, type StackLine } from './stack-lines';

/** Give it a `key` that differs between traces. */
export function StackTrace({ stack }: { stack: Stack }): JSX.Element {
  const lines = useMemo(() => stackLines(stack), [stack]);
  const [inWorkspace, setInWorkspace] = useState(new Set<StackLine['text']>());
  const [unfolded, setUnfolded] = useState(false);

  useEffect(() => {
    const controller = new AbortController();
    const framed = lines.filter(({ frame }) => frame);
    void locate(
      framed.map(({ frame }) => frame!),
      controller.signal,
    ).then((found) => setInWorkspace(new Set(framed.filter((_, at) => found[at]).map(({ text }) => text))));
    return () => controller.abort();
  }, [stack.text]);

  const show = (line: StackLine): JSX.Element =>
    inWorkspace.has(line.text) ? (
      <button
        type="button"
        class="stack-frame link"
        title={`Open ${line.frame!.path} at line ${line.frame!.line}`}
        onClick={() => send({ type: 'openFrame', frame: line.frame! })}
      >
        <FrameText line={line} />
      </button>
    ) : line.isFrame ? (
      <div class="stack-frame" title={line.text.trim()}>
        <FrameText line={line} />
      </div>
    ) : (
      <div class="stack-message">
        <Highlighted value={line} />
      </div>
    );

  return (
    <div class="stack mono">
      {foldStack(
        lines,
        (index) => unfolded || inWorkspace.has(lines[index]!.text) || lines[index]!.frame?.library === false,
      ).map(({ start, end, folded }) =>
        folded ? (
          <button type="button" class="stack-fold" onClick={() => setUnfolded(true)}>
            <Icon name="unfold" /> {counted(end - start, 'more line')}
          </button>
        ) : (
          lines.slice(start, end).map(show)
        ),
      )}
    </div>
  );
}

/** In a narrow pane, the package and the jar give way to the method and the file, unless the query matched them. */
function FrameText({ line }: { line: StackLine }): JSX.Element {
  const open = line.text.indexOf('(');
  if (open < 0) return <Highlighted value={line} />;
  const method = line.text.lastIndexOf('.', line.text.lastIndexOf('.', open) - 1) + 1;
  const close = line.text.indexOf(')', open) + 1 || line.text.length;
  const part = (start: number, end: number, isAside: boolean): JSX.Element => {
    const value = sliceMarked(line, start, end);
    return (
      <span class={isAside && value.marks.length === 0 ? 'stack-aside' : undefined}>
        <Highlighted value={value} />
      </span>
    );
  };
  return (
    <>
      {part(0, method, true)}
      {part(method, open, false)}
      <wbr />
      {part(open, close, false)}
      {part(close, line.text.length, true)}
    </>
  );
}
