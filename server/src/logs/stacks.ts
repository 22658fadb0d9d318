import { firstLineOf } from '../core/lines';
import type { Span } from '../core/span';
import type { LogRecord } from './record';

/** The qualified name of an exception's class, as the source of a regular expression. */
export const EXCEPTION = String.raw`(?:[\w$]{1,80}\.){1,20}[\w$]{0,120}(?:Exception|Error|Throwable)(?:\$[\w$]{1,80})?`;
export const TRACEBACK = 'Traceback (most recent call last):';

const HEADING = new RegExp(String.raw`^${EXCEPTION}(?::|$)`, 'gm');
const HEADING_IN_LINE = new RegExp(String.raw`(?<![\w$.])${EXCEPTION}(?::|$)`, 'gm');
const QUALIFIED_HEADING = /^[\w$]{1,80}(?:\.[\w$]{1,120}){1,20}(?::|$)/gm;
const ANY_CLASS_HEADING = /^[\w$.]{1,300}(?::|$)/gm;
const FIRST_FRAME = /^(?:[ \t]{1,16}at [^\s(]+\(|Caused by: [\w$]+\.)/gm;
const FAILURE_CAUSE = new RegExp(String.raw`^.{0,4096}? with failure cause: (?=${EXCEPTION}(?::|$))`, 'my');
const PYTHON_ERROR = /^[A-Za-z_][\w.]{0,200}(?:Error|Exception|Exit|Interrupt)(?::.*)?$/gm;

function search(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.exec(text)?.index ?? -1;
}

/** Where a stack trace starts, or -1: at a line from `from` on, or else at an exception in a line that frames follow. */
export function stackStart(text: string, from: number): number {
  if (text.includes(' with failure cause: ') && search(FAILURE_CAUSE, text, 0) === 0) return FAILURE_CAUSE.lastIndex;
  const frame = search(FIRST_FRAME, text, from);
  const beforeFrames = frame < 0 ? text : text.slice(0, frame);
  const traceback = beforeFrames.indexOf(`${TRACEBACK}\n`);
  const heading = search(HEADING, traceback < 0 ? beforeFrames : text.slice(0, traceback), from);
  if (heading >= 0 || (frame < 0 && traceback < 0)) return heading;
  const inLine = exceptionInLine(traceback < 0 ? beforeFrames : text.slice(0, traceback));
  if (traceback >= 0) return inLine < 0 ? traceback : inLine;
  // A class need not have Exception in its name.
  const lineBefore = beforeFrames.lastIndexOf('\n', frame - 2) + 1;
  const named = (pattern: RegExp): number => (lineBefore >= from ? search(pattern, beforeFrames, lineBefore) : -1);
  const cause = text.startsWith('Caused by: ', frame) ? frame : -1;
  return [named(QUALIFIED_HEADING), inLine, named(ANY_CLASS_HEADING), cause].find((at) => at >= 0) ?? -1;
}

/** Where the first exception is named, at the start of a line or within it, or -1. */
export const exceptionInLine = (text: string): number => search(HEADING_IN_LINE, text, 0);

/** The line that names an exception. Python writes it below the frames. */
export function exceptionLine(trace: string): string {
  const python = trace.startsWith(TRACEBACK) ? trace.match(PYTHON_ERROR)?.at(-1) : undefined;
  return python ?? firstLineOf(trace);
}

/** A record's stack trace, also where the program put it into the message. */
export function traceOf({ stack, message }: LogRecord): string | undefined {
  if (stack !== undefined || !message.includes('\tat ')) return stack;
  const start = stackStart(message, 0);
  return start < 0 ? undefined : message.slice(start);
}

/** The span is the `File.java:12` in the text. */
export interface StackFrame extends Span {
  readonly className: string;
  readonly method: string;
  readonly file: string;
  readonly line: number;
  /** How the path of its source ends, such as `com/example/Job.java`. */
  readonly path: string;
  /** It belongs to Java, Scala, Flink or a common library, rather than to a job. */
  readonly library: boolean;
}

const FRAME = /^[ \t]{0,64}at ([^\s(]{1,1000})\(([^():\n]{1,255}):(\d{1,9})\)/gm;
const LIBRARY_PACKAGES = `
  java javax jakarta jdk sun scala kotlin groovy clojure akka py4j oracle reactor okhttp3 okio feign redis.clients
  ch.qos ru.yandex software.amazon net.(sf|snowflake|sourceforge|bytebuddy|razorvine|jpountz)
  com.(sun|google|fasterxml|esotericsoftware|twitter|typesafe|ververica|mysql|microsoft|azure|amazon|amazonaws|mongodb)
  com.(zaxxer|clickhouse|starrocks|datastax|rabbitmq|aliyun|oceanbase|ibm|facebook|ctc|dtstack|dlink|intellij|squareup)
  com.alibaba.(fastjson2?|druid|ververica|flink|hologres) com.github.(shyiko|luben|benmanes|housepower)
  io.(netty|debezium|confluent|fabric8|grpc|delta|lettuce|prometheus|trino|prestosql|vertx|pravega|javaoperatorsdk)
  com.(streamxhub|getindata|obs|qcloud|dmetasoul|taosdata|influxdb|vesoft|jcraft|codahale|sap|teradata|vertica|hazelcast)
  com.(netease.arctic|alibaba.(alink|fluss|otter|nacos)|jayway|esri|univocity|opencsv|mchange|aerospike|couchbase|vladsch)
  io.(streamnative|juicefs|nats|minio|airlift|circe|milvus|tidb|kubernetes|opentelemetry|micrometer|openlineage|questdb)
  org.(influxdb|neo4j|joda|redisson|mybatis|antlr|projectnessie|roaringbitmap|scalatest|locationtech|msgpack|jooq|hibernate)
  cn.hutool dm.jdbc alluxio pemja spray
  org.(apache|postgresql|mariadb|sqlite|h2|rocksdb|forstdb|elasticsearch|opensearch|codehaus|slf4j|junit|springframework)
  org.(xerial|yaml|snakeyaml|json|json4s|bson|eclipse|jboss|glassfish|gradle|objenesis|objectweb|datanucleus|dinky|tikv)`;
/** The classes that Flink generates for SQL have no package, and a number in their name. */
const LIBRARY = new RegExp(
  String.raw`^(?:${LIBRARY_PACKAGES.trim().replaceAll('.', '\\.').replace(/\s+/g, '|')})\.|\.shaded?\.|^(?:Stream|Batch|[^.$]+(?:Converter|Function|Handler|Projection|Generator))[^.$]*\$\d`,
);

/** The frames that name a file and a line. */
export function stackFrames(stack: string): StackFrame[] {
  return [...stack.matchAll(FRAME)].map((match) => {
    const [whole, qualified = '', file = '', line = ''] = match;
    // A class loader and a module may come first, as in `app//` and `java.base@17/`.
    const name = qualified.slice(qualified.lastIndexOf('/') + 1);
    const folders = name.split('.');
    const method = folders.pop()!;
    const className = folders.join('.');
    const end = match.index + whole.length - 1;
    const path = [...folders.slice(0, -1), file].join('/');
    const start = end - file.length - line.length - 1;
    return { start, end, className, method, file, line: Number(line), path, library: LIBRARY.test(className) };
  });
}

export interface RootCause {
  readonly type: string;
  readonly message: string;
  /** The innermost frame of the job's own code, or else the frame that threw. */
  readonly frame?: StackFrame;
}

/** The last "Caused by" of a stack trace, or its only exception. Suppressed exceptions are not causes. */
export function rootCause(stack: string): RootCause {
  const causes = stack.replace(/^\t+(Suppressed: |\t|Caused by: ).*/gm, '').split(/^Caused by: /m);
  const root = causes.at(-1)!;
  const heading = exceptionLine(root);
  const colon = heading.indexOf(':');
  const frames = stackFrames(root);
  // Java leaves out the frames that a cause shares with its wrapper, and the job's own may be among them.
  const own = causes.reduceRight<StackFrame | undefined>(
    (found, cause) => found ?? (cause === root ? frames : stackFrames(cause)).find((frame) => !frame.library),
    undefined,
  );
  return {
    type: colon < 0 ? heading : heading.slice(0, colon),
    message: colon < 0 ? '' : heading.slice(colon + 1).trim(),
    frame: own ?? frames[0],
  };
}
