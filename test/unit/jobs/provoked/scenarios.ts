// Failures that `test/integration/jobs/provoked.long.test.ts` provokes on real Flink, and the right answer to each.
//
// `fault` is what FailingJob.java does, and is the name where absent. `steps` names what the test does to the running
// job. `state` is FAILED where absent, and null where Flink never got a job. In a script or an option, {kafka}, {topic},
// {data} and {savepoint} stand for what the test has set up.

const restarts = (attempts: number) => ({
  'restart-strategy': 'fixed-delay',
  'restart-strategy.type': 'fixed-delay',
  'restart-strategy.fixed-delay.attempts': attempts,
  'restart-strategy.fixed-delay.delay': '1 s',
});
const CHECKPOINTS = { 'execution.checkpointing.interval': '500 ms', ...restarts(0) };
const RECOVERS = { 'execution.checkpointing.interval': '2 s', ...restarts(20) };
const storedIn = (folder: string) => ({ ...CHECKPOINTS, 'state.checkpoints.dir': folder });

const ORDERS = `CREATE TABLE orders (id INT, placed TIMESTAMP(3)) WITH ('connector' = 'datagen', 'rows-per-second' = '20');`;
const into = (columns: string, options: string, query: string) =>
  `${ORDERS}CREATE TABLE totals (${columns}) WITH (${options});INSERT INTO totals ${query};`;
const discarding = (query: string, columns = 'id INT') => into(columns, `'connector' = 'blackhole'`, query);
const reading = (options: string) =>
  `CREATE TABLE payments (id INT) WITH (${options});${discarding('SELECT id FROM payments')}`;
const kafka = (options: string, topic = '{topic}') =>
  `'connector' = 'kafka', 'properties.bootstrap.servers' = '{kafka}', 'topic' = '${topic}', 'format' = 'json', ${options}`;

const thrown = (name: string, code: string, cause: RegExp, more = {}) => ({ name, code, cause, ...more });
const refused = (name: string, code: string, cause: RegExp, more = {}) => ({ name, code, cause, state: null, ...more });
const IN_PRICE = { frame: /FailingJob\.price\(FailingJob\.java:\d+\)/, task: /price.* \(1\/1\)$/ };

const HEALTHY = { name: 'healthy', fault: 'count', options: CHECKPOINTS, steps: 'saveAndCancel', state: 'CANCELED' };
const USER_EXCEPTION = thrown('throws', 'user-code-exception', /Order 5 has no price/, {
  ...IN_PRICE,
  options: restarts(2),
  restarts: 2,
});
const NO_SLOTS = thrown('no-slots', 'not-enough-slots', /NoResourceAvailable/, {
  options: { 'parallelism.default': 6 },
  advice: /needs 6 task slots.* has 4[^]*where the job sets it\) to 4/,
});
const NO_BUFFERS = thrown('many-shuffles', 'network-buffers', /network buffers/, {
  options: { 'parallelism.default': 4 },
});
const CHECKPOINT_EXPIRED = thrown('slow', 'checkpoint-expired', /expired/, {
  options: { ...CHECKPOINTS, 'execution.checkpointing.timeout': '1 s' },
  advice: /within [12](\.\d)? s/,
});
const UID_CHANGED = thrown('count-renamed', 'savepoint-operator-missing', /Cannot map checkpoint\/savepoint state/, {
  savepoint: '{savepoint}',
  advice: /uid[^]*allowNonRestoredState/,
});
const TASK_MANAGER_KILLED = thrown('killed', 'taskmanager-lost', /no longer reachable|timed out/, {
  options: RECOVERS,
  steps: 'killAndRecover',
  state: 'RUNNING',
  restarts: 1,
  outcome: 'recovered',
  advice: /stops without a shutdown message/,
});

const session = (release: string) => [
  HEALTHY,
  { name: 'ten-orders', state: 'FINISHED' },
  { name: 'logs-error', options: CHECKPOINTS, steps: 'saveAndCancel', state: 'CANCELED' },

  USER_EXCEPTION,
  thrown('null-pointer', 'user-code-null-pointer', /NullPointerException/, IN_PRICE),
  thrown('number-format', 'number-format', /"12,50"/, IN_PRICE),
  thrown('date-format', 'date-format', /31\.01\.2024/, IN_PRICE),
  thrown('class-cast', 'class-cast', /String cannot be cast to class java\.lang\.Long/, IN_PRICE),
  thrown('stack-overflow', 'stack-overflow', /StackOverflowError/, { frame: /FailingJob\.depth/ }),
  thrown('missing-class', 'class-not-found', /JedisPool/, {
    ...IN_PRICE,
    advice: /`redis\.clients\.jedis\.JedisPool`/,
  }),
  thrown('static-initializer', 'number-format', /"unset"/, { frame: /Rates\.<clinit>/ }),
  thrown('closed-module', 'java-module-closed', /opens java\.math/, { advice: /add-opens.java\.base\/java\.math/ }),
  thrown('no-jdbc-driver', 'jdbc-driver-missing', /No suitable driver/, { advice: /mysql-connector-j/ }),
  thrown('missing-file', 'file-not-found', /rates\/eu\.csv/, IN_PRICE),
  thrown('connection-refused', 'connection-refused', /Connection refused/, IN_PRICE),
  thrown('read-timeout', 'read-timeout', /Read timed out/, IN_PRICE),
  thrown('async-timeout', 'async-timeout', /Async function call has timed out/),

  refused('not-serializable', 'not-serializable', /java\.lang\.Object/),
  refused('type-erasure', 'type-erasure', /Tuple2/),
  refused('array-key', 'key-type-invalid', /cannot be used as key/),
  refused('no-generic-types', 'generic-types-disabled', /Basket/, {
    fault: 'generic-type',
    options: { 'pipeline.generic-types': false },
  }),
  thrown('null-field', 'null-field', /Field 1 is null/),
  thrown('null-key', 'key-null', /key must not be null/i),
  refused('no-operators', 'no-operators', /No operators defined/),
  refused('no-execute', 'no-job-in-program', /No jobs included|no execute/),
  refused('wrong-main-class', 'no-main-class', /com\.example\.Typo/, { entryClass: 'com.example.Typo' }),

  NO_SLOTS,
  CHECKPOINT_EXPIRED,
  thrown('snapshot-throws', 'user-code-exception', /ledger refused/, {
    options: CHECKPOINTS,
    frame: /Flushing\.snapshotState/,
  }),
  thrown('large-state', 'checkpoint-state-too-large-for-memory', /larger than the maximum/, { options: CHECKPOINTS }),
  thrown('no-s3-plugin', 'file-system-missing', /scheme 's3'/, {
    options: storedIn('s3://orders/checkpoints'),
    advice: /flink-s3-fs-hadoop/,
  }),
  thrown('no-hadoop', 'file-system-missing', /scheme 'hdfs'/, {
    advice: /HADOOP_CLASSPATH/,
    options: storedIn('hdfs:///checkpoints'),
  }),
  thrown('folder-is-file', 'checkpoint-directory-is-file', /payments\.json/, {
    options: storedIn('file://{data}/payments.json'),
  }),

  UID_CHANGED,
  thrown('no-savepoint', 'savepoint-not-found', /savepoint-gone/, { savepoint: '{data}/savepoint-gone' }),
  thrown('max-parallelism', 'savepoint-max-parallelism', /Max parallelism mismatch/, {
    fault: 'count',
    savepoint: '{savepoint}',
    options: { 'pipeline.max-parallelism': 256 },
    advice: /128/,
  }),
  thrown('count-as-text', 'state-serializer-incompatible', /StateMigrationException/, { savepoint: '{savepoint}' }),
  thrown('state-without-key', 'keyed-state-without-key', /keyed stream/i),
  // From Flink 2.0 on the JobManager builds the job graph, and no longer the client.
  (release.startsWith('1.') ? refused : thrown)('duplicate-uid', 'uid-duplicate', /Hash collision/),

  refused('sql-syntax', 'sql-syntax', /SQL parse failed/, { fault: discarding('SELECT id, FROM orders') }),
  refused('sql-column', 'sql-column-not-found', /'amount' not found/, {
    fault: discarding('SELECT amount FROM orders'),
  }),
  refused('sql-table', 'table-not-found', /'order_lines' not found/, {
    fault: discarding('SELECT id FROM order_lines'),
  }),
  refused('sql-function', 'sql-function-not-found', /to_cents/, {
    fault: discarding('SELECT to_cents(id) FROM orders'),
  }),
  refused('sql-sink-schema', 'sql-sink-schema', /do not match/, { fault: discarding('SELECT placed FROM orders') }),
  refused('sql-no-watermark', 'sql-time-attribute', /time attribute/, {
    fault: discarding(`SELECT MAX(id) FROM orders GROUP BY TUMBLE(placed, INTERVAL '1' MINUTE)`),
  }),
  refused('sql-no-connector', 'table-factory-missing', /'jdbc'/, {
    fault: reading(`'connector' = 'jdbc'`),
    advice: /flink-connector-jdbc/,
  }),
  refused('sql-option', 'table-option-unsupported', /rows-per-minute/, {
    fault: reading(`'connector' = 'datagen', 'rows-per-minute' = '1'`),
  }),
  refused('sql-updates', 'sql-updates-into-append-sink', /update changes/, {
    fault: into('id INT', kafka(`'sink.parallelism' = '1'`), 'SELECT MAX(id) FROM orders'),
  }),
  thrown('sql-null', 'sql-null-into-not-null', /NOT NULL/, {
    fault: discarding('SELECT NULLIF(id, id) FROM orders', 'id INT NOT NULL'),
  }),
  thrown('sql-bad-json', 'json-record-invalid', /Failed to deserialize JSON/, {
    fault: reading(`'connector' = 'filesystem', 'path' = '{data}/payments.json', 'format' = 'json'`),
  }),

  thrown('kafka-no-topic', 'kafka-topic-missing', /UnknownTopicOrPartition/, {
    fault: reading(kafka(`'scan.startup.mode' = 'earliest-offset'`, 'paymnets')),
  }),
  thrown('kafka-no-offset', 'kafka-no-offset', /NoOffsetForPartition/, {
    fault: reading(kafka(`'properties.group.id' = '{topic}'`)),
  }),
  thrown('kafka-transaction', 'kafka-transaction-timeout-too-large', /transaction timeout is larger/, {
    options: CHECKPOINTS,
    fault: into(
      'id INT',
      kafka(`'sink.delivery-guarantee' = 'exactly-once', 'sink.transactional-id-prefix' = '{topic}'`),
      'SELECT id FROM orders',
    ),
  }),
  thrown('kafka-large-record', 'kafka-record-too-large', /RecordTooLarge/, {
    fault: into(
      'id STRING',
      kafka(`'sink.parallelism' = '1'`),
      `SELECT REPEAT(CAST(id AS STRING), 300000) FROM orders`,
    ),
  }),

  thrown('direct-memory', 'direct-memory', /direct buffer memory/i, IN_PRICE),
  thrown('heap', 'heap-space', /Java heap space/, { advice: /TaskManager ran out of heap, of which it has \d+ MiB/ }),
  thrown('metaspace', 'metaspace', /Metaspace/, { advice: /128 ?m/i }),
];

/** Most of these end their TaskManager. */
const LOSSES = [
  TASK_MANAGER_KILLED,
  NO_BUFFERS,
  thrown('terminated', 'taskmanager-shut-down', /shutting down/, { advice: /received SIGTERM/, steps: 'terminate' }),
  thrown('frozen', 'taskmanager-lost', /heartbeat.* timed out/i, { steps: 'freeze', advice: /went on|paus/ }),
  thrown('heap', 'heap-space', /Java heap space/, { steps: 'awaitLoss', advice: /\d+ MiB/ }),
  thrown('system-exit', 'taskmanager-shut-down', /shutting down/, { advice: /System\.exit/, steps: 'awaitLoss' }),
  thrown('ignores-interrupts', 'task-cancellation-stuck', /did not exit gracefully/, {
    steps: 'cancelAndAwaitLoss',
    state: 'CANCELED',
  }),
];

/** The scenarios of a cluster run in turn, so each answer must be found among the failures before it. */
export const CLUSTERS = [
  ...['1.20.1', '2.3.0'].map((release) => ({ release, kind: 'session', scenarios: session(release) })),
  { release: '2.3.0', kind: 'losses', scenarios: LOSSES, options: { 'taskmanager.jvm-exit-on-oom': true } },
].map((cluster) => ({ ...cluster, name: `${cluster.kind}-${cluster.release}` }));
