import { once } from 'node:events';
import fs from 'node:fs';
import { Socket } from 'node:net';
import pc from 'picocolors';
import { causeOf } from '../connectors/files/system-errors';

/** Colours for standard output; plain where it is not a terminal. */
export const colours = pc.createColors(
  !process.env.NO_COLOR && (Boolean(process.env.FORCE_COLOR) || process.stdout.isTTY === true),
);

// eslint-disable-next-line no-control-regex -- finding them is the point
const CONTROL_CHARACTER = /[\x00-\x08\x0b-\x1f\x7f-\x9f]/;
const CONTROL_CHARACTERS = new RegExp(CONTROL_CHARACTER, 'g');

/** Shows control characters, apart from tab and line feed, instead of letting the terminal obey them. */
export function inert(text: string): string {
  // Testing is much quicker than replacing nothing.
  if (!CONTROL_CHARACTER.test(text)) return text;
  return text.replace(CONTROL_CHARACTERS, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

let isRedirectedToFile = false;
let isOutputClosed = false;
let exitsWithReader = false;

/** A reader such as `head` may leave early. The command then goes on without output, to reach its exit status. */
export function handleOutputErrors(): void {
  // A terminal or a pipe is a socket. fstat fails for some handles on Windows.
  isRedirectedToFile = !((process.stdout as unknown) instanceof Socket);
  process.stdout.on('error', onOutputError);
  // There is nowhere left to report this.
  process.stderr.on('error', () => {});
}

/** For a command whose only work is a stream of output, which may have no end. It keeps the status that it has so far. */
export function exitWithReader(): void {
  exitsWithReader = true;
}

function onOutputError(error: unknown): void {
  if ((error as NodeJS.ErrnoException).code !== 'EPIPE') abort(`The output could not be written: ${causeOf(error)}.`);
  isOutputClosed = true;
  if (exitsWithReader) setImmediate(() => process.exit());
}

/** Writes results, and waits while the reader is behind. */
export async function print(output: string | Uint8Array): Promise<void> {
  if (isOutputClosed) return;
  try {
    // On a file, process.stdout takes a short write for a complete one.
    if (isRedirectedToFile) fs.writeFileSync(process.stdout.fd, output);
    else if (!process.stdout.write(output)) await once(process.stdout, 'drain');
  } catch (error) {
    onOutputError(error);
  }
}

/** Ends the process at once, with one line and status 1. */
export function abort(message: string): never {
  say(`flinkscope: ${message}`);
  process.exit(1);
}

/** Writes a line of progress or a message to standard error. */
export function say(message: string): void {
  process.stderr.write(`${inert(message)}\n`);
}

/** Aborts on the first interrupt, so that work can shut down. A second one ends the process. */
export function interruptSignal(): AbortSignal {
  const controller = new AbortController();
  const interrupt = (): void => (controller.signal.aborted ? process.exit(130) : controller.abort());
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  return controller.signal;
}
