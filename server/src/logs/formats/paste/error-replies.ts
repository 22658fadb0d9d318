import { firstLineOf } from '../../../core/lines';
import { isDocument, scalarText, type Document } from '../../field-values';
import { validTime } from '../../time/timestamp';
import type { LineContext, RecordSink } from '../format';
import { pastedError } from './console-lines';

interface Reported {
  readonly trace: string;
  readonly time?: number;
  readonly task?: string;
  readonly location?: string;
}

const SERVER_SIDE = /^<Exception on server side:\n|\s*End of exception on server side>$/g;
const REPORT_START = /^\{\s*"(errors|root-exception|all-exceptions|exceptionHistory|exceptionName)"\s*:/;

/** Whether text that is no valid JSON is the start of such a reply. */
export const isCutReport = (text: string): boolean => REPORT_START.test(text) && /Exception|Error:/.test(text);

/**
 * Gives a record for each exception in a reply of Flink's REST API or SQL gateway, or in the error of one of the
 * operator's resources. Returns false for any other document.
 */
export function addReportedExceptions(document: Document, context: LineContext, emit: RecordSink): boolean {
  if (document.level !== undefined) return false;
  const reported = jobExceptions(document) ?? restError(document) ?? operatorError(document);
  if (!reported?.length) return false;
  for (const { trace, time, task, location } of reported) {
    const text = trace.replaceAll('\r\n', '\n').trim();
    const fields = { ...(task && { task }), ...(location && { location }) };
    emit(text, context, pastedError(firstLineOf(text), fields, time));
  }
  return true;
}

const documentsIn = (value: unknown): Document[] => (Array.isArray(value) ? value.filter(isDocument) : []);

/** The reply to `/jobs/ID/exceptions`, oldest first. Its history repeats its older members. */
function jobExceptions(reply: Document): Reported[] | undefined {
  const { exceptionHistory: history, exceptionName, timestamp, 'root-exception': root } = reply;
  if (history === undefined && root === undefined && exceptionName === undefined) return undefined;
  const entries = isDocument(history) ? documentsIn(history.entries) : exceptionName === undefined ? [] : [reply];
  const tasks = documentsIn(reply['all-exceptions']);
  const all =
    entries.length > 0
      ? entries.flatMap((entry) => [entry, ...documentsIn(entry.concurrentExceptions)])
      : [...(tasks.some(({ exception }) => exception === root) ? [] : [{ exception: root, timestamp }]), ...tasks];
  return all.flatMap(reportedIn).sort((a, b) => (a.time ?? 0) - (b.time ?? 0));
}

function reportedIn({ stacktrace, exception, timestamp, taskName, task, endpoint, location }: Document): Reported[] {
  const trace = stacktrace ?? exception;
  if (typeof trace !== 'string' || trace.trim() === '') return [];
  const time = typeof timestamp === 'number' && timestamp > 0 ? validTime(timestamp) : undefined;
  return [{ trace, time, task: scalarText(taskName ?? task), location: scalarText(endpoint ?? location) }];
}

function restError(reply: Document): Reported[] | undefined {
  const { errors } = reply;
  if (!Array.isArray(errors) || Object.keys(reply).length > 1) return undefined;
  if (!errors.every((error) => typeof error === 'string')) return undefined;
  const trace = errors.map((error) => error.replace(SERVER_SIDE, '')).join('\n');
  return trace.trim() === '' ? undefined : [{ trace }];
}

/** `status.error` of a FlinkDeployment lists the causes, and has a trace only where the operator is set to keep one. */
function operatorError(error: Document): Reported[] | undefined {
  if (error.throwableList === undefined || typeof error.type !== 'string') return undefined;
  if (typeof error.stackTrace === 'string') return [{ trace: error.stackTrace }];
  const headings = [error, ...documentsIn(error.throwableList)].map(({ type, message }) =>
    [type, message].flatMap((part) => scalarText(part) ?? []).join(': '),
  );
  return [{ trace: headings.join('\nCaused by: ') }];
}
