import type { Hint, HintTable } from '../known-failure';

const NULL = ['NullPointerException'];

const DATASTREAM: readonly Hint[] = [
  {
    at: ['Checkpoints.loadCheckpointMetadata', 'checkpoint.metadata.MetadataV'],
    cause:
      "The snapshot's `_metadata` is empty or cut short, as when it was never completed or was only partly copied.",
    remedy: 'Restore from an earlier checkpoint or savepoint that completed.',
  },
  {
    at: ['runtime.blob.BlobUtils', 'runtime.blob.BlobServerConnection'],
    cause: 'A transfer of a jar was cut off, or a probe or scanner spoke to the BLOB port.',
    remedy: 'Point probes at the REST port. Otherwise check the network and the free space on the JobManager.',
  },
  {
    at: [
      'typeutils.base.StringSerializer',
      'typeutils.base.LongSerializer',
      'typeutils.base.IntSerializer',
      'typeutils.base.DoubleSerializer',
      'typeutils.base.BooleanSerializer',
      'typeutils.base.ListSerializer',
      'typeutils.base.MapSerializer',
      'TupleSerializer',
      'CaseClassSerializer',
      'EnumSerializer',
      'PrimitiveArraySerializer',
    ],
    with: NULL,
    cause: 'A function emitted or stored a null, which this serializer cannot write.',
    remedy:
      'Emit nothing in place of null, with `flatMap` or `filter`, and give fields and collection elements a default.',
  },
  {
    at: ['SimpleStringSchema.serialize'],
    with: NULL,
    cause: 'A null record reached the sink.',
    remedy: 'Filter nulls out before it.',
  },
  {
    at: ['JSONKeyValueDeserializationSchema', 'JsonNodeDeserializationSchema', 'JsonDeserializationSchema'],
    with: NULL,
    cause: 'The message has no value, or a wrapping schema did not call `open()` on this one.',
    remedy: 'Skip null messages, and pass `open()` on.',
  },
  {
    at: ['KeyGroupRangeAssignment', 'KeyGroupStreamPartitioner'],
    with: NULL,
    cause: 'The key of a record is null.',
    remedy: 'Filter such records out before `keyBy()`, or give them a default key.',
  },
  {
    at: ['state.heap.StateTable', 'InternalTimerServiceImpl.register'],
    with: NULL,
    cause: 'Keyed state or a timer was used with no current key, as in `open()` or from another thread.',
    remedy: 'Use them only while a record or timer is processed, after `keyBy()`.',
  },
  {
    at: ['TimestampsAndWatermarksOperator', 'WatermarkAssignerOperator'],
    with: NULL,
    cause: 'The record or its time field is null.',
    remedy: 'Filter such records out, or give the time a default, before the watermarks are assigned.',
  },
  {
    at: ['cep.nfa.'],
    cause:
      "The pattern's buffer lost an entry, as when events change after they are emitted, lack `equals()` and `hashCode()`, or the pattern changed since the savepoint.",
    remedy: 'Make events immutable, with both methods, and start a changed pattern without its old state.',
  },
  {
    at: ['typeutils.TypeExtractor', 'TypeExtractionUtils'],
    cause: "Flink could not determine the type of a function's result.",
    remedy: 'State it with `returns()`, and use a POJO with a public no-argument constructor and distinct field names.',
  },
  {
    at: ['api.java.ClosureCleaner'],
    cause: 'Flink inspects every object that a function refers to, and failed on one.',
    remedy: 'Mark clients and other such fields `transient`, and create them in `open()`.',
  },
  {
    at: ['kryo.serializers.', 'twitter.chill.'],
    cause: 'The record falls back to Kryo, which cannot rebuild a class that needs its constructor.',
    remedy: 'Make the type a POJO or give it type information, or register a Kryo serializer for it.',
  },
  {
    at: ['formats.avro.typeutils.AvroSerializer', 'avro.generic.GenericDatumWriter', 'avro.reflect.'],
    cause:
      'A value does not fit the Avro schema, as with a null in a required field or a logical type without a conversion.',
    remedy: "Make optional fields a union with `null`, and generate the classes with Flink's Avro version.",
  },
  {
    at: ['formats.parquet.vector.', 'ParquetSplitReaderUtil', 'parquet.column.'],
    cause:
      'The Parquet file has other column types than the table declares, or a nested type that this release cannot read.',
    remedy: 'Declare the columns as the file has them, including decimals and timestamps, and cast in the query.',
  },
  {
    at: ['flink.orc.', 'apache.orc.'],
    cause: 'The ORC file or row has other columns or types than the schema.',
    remedy: "Declare the columns in the file's order and types.",
  },
  {
    at: ['formats.csv.'],
    cause: 'A row does not fit the CSV schema, which has no maps or deeply nested types.',
    remedy: 'Match the columns to the file, and check the delimiter and the quote character.',
  },
  {
    at: ['formats.protobuf.'],
    cause: "The table's columns do not fit the Protobuf message, or its class is not on the class path.",
    remedy:
      "Use the message's field names and types, and put the generated class, built with Flink's Protobuf version, into `lib/`.",
  },
  {
    at: ['sink.filesystem.Bucket', 'connector.file.sink.'],
    cause: 'The file sink could not write or resume a part file.',
    remedy:
      'Let one job write each folder, keep hidden files until they are committed, and restore from the newest checkpoint.',
  },
  {
    at: ['PartitionTimeExtractor', 'PartitionTimeCommit'],
    cause: "A partition's values could not be turned into a time.",
    remedy:
      "Make `'partition.time-extractor.timestamp-pattern'` give a whole timestamp, such as `$dt $hour:00:00`, or set `'partition.time-extractor.timestamp-formatter'`.",
  },
  {
    at: ['sink.committables.', 'sink.CommitterOperator'],
    cause:
      "The sink's committer met state that it does not expect, which several Flink releases do after a rescale or a stop with a savepoint.",
    remedy: 'Upgrade to the latest patch release, and restore with the parallelism of the savepoint.',
  },
  {
    at: ['flink.state.api.'],
    cause: 'The State Processor API must describe the state exactly as the job did.',
    remedy: "Use the job's uid, state names, types and maximum parallelism, and run in batch mode.",
  },
  {
    at: ['source.coordinator.SourceCoordinator', 'SourceCoordinatorContext'],
    with: ['IllegalStateException'],
    cause: "The source's enumerator and its readers disagree about who is registered, as can happen during a failover.",
    remedy: 'Look for an earlier failure, and upgrade the connector and Flink to their latest patch releases.',
  },
];

const SQL: readonly Hint[] = [
  {
    at: ['CommonExecMatch', 'StreamExecMatch', 'MatchCodeGenerator', 'MatchUtil'],
    cause: '`MATCH_RECOGNIZE` supports only part of the standard.',
    remedy:
      'Order by a time attribute, use `ONE ROW PER MATCH`, name each variable once, and leave out groups, alternatives and `PERMUTE`.',
  },
  {
    at: ['WindowTableFunction', 'plan.utils.WindowUtil', 'WindowAggregateRule'],
    cause: 'A window function needs a time attribute and constant sizes.',
    remedy:
      "Write `TABLE(TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '1' MINUTE))` on a column with a watermark, and group by `window_start, window_end`.",
  },
  {
    at: ['ExecOverAggregate', 'OverAggregateRule', 'OverAggregateUtil'],
    cause: 'A streaming `OVER` window must be ordered by one time attribute, ascending, and end at the current row.',
    remedy:
      'Rewrite it so. For ranking by another column, use `ROW_NUMBER()` in a subquery with `WHERE rn <= N` outside.',
  },
  {
    at: ['ExecLookupJoin', 'PhysicalLookupJoin', 'LookupJoinRule', 'LookupJoinUtil', 'LookupJoinCodeGenerator'],
    cause: "A lookup join must be an inner or left join, with equalities on the lookup table's own columns.",
    remedy:
      'Write `JOIN dim FOR SYSTEM_TIME AS OF t.proc_time ON t.id = dim.id`, with keys of the same type and no function on the `dim` side.',
  },
  {
    at: ['ExecTemporalJoin', 'TemporalJoinUtil', 'TemporalJoinRewrite', 'JoinFromTemporalTable'],
    cause: 'A temporal join needs a time attribute on the left, and a primary key and watermark on the right.',
    remedy: 'Put the versioned table on the right, with its whole key in the condition.',
  },
  {
    at: ['ExecIntervalJoin', 'IntervalJoinUtil', 'IntervalJoinRule'],
    cause: 'An interval join needs an equality, and both bounds on time attributes of the same kind.',
    remedy: "Write `a.ts BETWEEN b.ts - INTERVAL '5' MINUTE AND b.ts`, without casts on the times.",
  },
  {
    at: ['SubQueryRemoveRule', 'SubQueryDecorrelator', 'RelDecorrelator'],
    cause: 'The planner could not turn a subquery into a join.',
    remedy: 'Write it as a join yourself.',
  },
  {
    at: ['rel.core.Uncollect', 'UnnestRule', 'CorrelateRule', 'CorrelateCodeGenerator'],
    cause: 'The planner failed on an `UNNEST` or a table function.',
    remedy:
      'Use `CROSS JOIN UNNEST(…) AS t(a, b)` with one alias for each field, or `LEFT JOIN LATERAL TABLE(…) ON TRUE`, and put other conditions into `WHERE`.',
  },
  {
    at: ['AggFunctionFactory', 'plan.utils.AggregateUtil'],
    cause: 'The aggregate function does not take this type, or cannot retract.',
    remedy: '`CAST` the argument to a number or `STRING`. Give an aggregate of your own `retract()` and `merge()`.',
  },
  {
    at: ['AlterSchemaConverter', 'AlterTableConverter'],
    cause: 'The change does not fit the table as it is.',
    remedy:
      'See it with `SHOW CREATE TABLE`, and drop a key, watermark or computed column before changing what it depends on.',
  },
  {
    at: ['types.extraction.', 'UserDefinedFunctionHelper', 'UserDefinedFunctionUtils', 'BridgingFunctionGenUtil'],
    cause: "Flink could not derive the function's types from its class.",
    remedy: 'Make the class and its `eval` public, and declare the types with `@DataTypeHint` or `@FunctionHint`.',
  },
  {
    at: ['ScalarOperatorGens', 'ExprCodeGenerator'],
    cause: 'No code exists for this operation on these types.',
    remedy: '`CAST` the operands to one simple type.',
  },
  {
    at: ['FieldInfoUtils'],
    cause: "The field list does not fit the stream's type.",
    remedy:
      "Name a POJO's fields as they are, or give a tuple one name for each position; `fromDataStream(stream, Schema)` is easier to get right.",
  },
  {
    at: ['table.data.conversion.', 'DataFormatConverters'],
    cause: 'A value has another Java class than its declared type converts from.',
    remedy:
      'Use `LocalDateTime` for `TIMESTAMP`, `Instant` for `TIMESTAMP_LTZ` and `Row` for `ROW`, with nulls only where the type allows them.',
  },
  {
    at: ['operators.rank.', 'SinkUpsertMaterializer', 'operators.join.stream.'],
    cause:
      'The operator got a retraction for a row that it does not hold, because state expired or the input is not a consistent changelog.',
    remedy:
      'Raise `table.exec.state.ttl`, and remove non-deterministic functions. For a CDC source with duplicates, set `table.exec.source.cdc-events-duplicate`.',
  },
  {
    at: ['utils.DateTimeUtils', 'SqlDateTimeUtils'],
    cause: 'A date or time function got a null or text in another format.',
    remedy: "Give `TO_TIMESTAMP` the value's format, or use `TRY_CAST`, and filter out empty values.",
  },
  {
    at: ['StreamExecCalc$', 'BatchExecCalc$'],
    with: NULL,
    cause: 'An expression met a null where its type says `NOT NULL`, or a function got a null.',
    remedy: 'Make the column nullable, or guard it with `COALESCE`; let a UDF take boxed types and check for null.',
  },
  {
    at: ['flink.table.gateway.'],
    cause: 'The SQL gateway only passes on what the statement or the cluster threw.',
    remedy: "Read the gateway's log, and check that its `lib/` has the same jars as the cluster's.",
  },
];

const CONNECTORS: readonly Hint[] = [
  {
    at: ['DynamicKafkaDeserializationSchema', 'DynamicKafkaRecordSerializationSchema'],
    cause: 'The record lacks a key or value that the table needs.',
    remedy:
      'With `upsert-kafka` every record needs a key; with `kafka`, leave out `key.format` for a topic without keys.',
  },
  {
    at: ['FlinkKafkaInternalProducer'],
    cause:
      "The exactly-once sink reaches into Kafka's producer by reflection, which works only with the client version that it was built for.",
    remedy: 'Remove any other `kafka-clients` from the job jar and `lib/`.',
  },
  {
    at: ['FieldNamedPreparedStatement'],
    cause:
      'The connector turns column names into `:name` parameters, which fails for names with spaces, colons or other special characters.',
    remedy: 'Rename such columns in a database view, and use the connector version for this Flink release.',
  },
  {
    at: ['JdbcRowConverter', 'JdbcDialectConverter'],
    cause: "A column's Flink type does not fit what the driver delivers or takes.",
    remedy: "Declare the columns as the connector's type mapping says, or as `STRING`.",
  },
  {
    at: ['jdbc.catalog.', 'JdbcCatalog', 'MySqlCatalog', 'PostgresCatalog'],
    cause: 'The JDBC catalog only reads existing tables, and needs a `base-url` without a database.',
    remedy:
      'Give `base-url` as `jdbc:…://host:port`, with `default-database` apart, and create tables in the database itself.',
  },
];

const CDC: readonly Hint[] = [
  {
    at: ['ChunkSplitter', 'ChunkUtils', 'connectors.mysql.source.utils.ObjectUtils'],
    cause: 'The snapshot could not split the table by its chunk key.',
    remedy:
      'Set `scan.incremental.snapshot.chunk.key-column` to an indexed column of a number or string type that has no nulls.',
  },
  {
    at: ['RowDataDebeziumDeserializeSchema'],
    cause: 'A declared column is missing from the change event, or has another type there.',
    remedy:
      "Spell the columns as the database does, and declare them as the connector's type mapping says. For Postgres, set `REPLICA IDENTITY FULL`.",
  },
  {
    at: ['TableDiscoveryUtils', 'OracleConnectionUtils.listTables', 'OracleSchema', 'PostgresSchema', 'MySqlSchema'],
    cause: "The connector could not read a table's definition.",
    remedy:
      "Check the table's name, its letter case and the user's right to read it. Write `database.table`, or `SCHEMA.TABLE` for Oracle and `schema.table` for Postgres.",
  },
  {
    at: ['debezium.connector.mysql.antlr', 'debezium.antlr.', 'connectors.mysql.source.parser'],
    cause: 'Debezium failed on a DDL statement that its parser does not fully know.',
    remedy:
      "Upgrade Flink CDC. If the statement is about a table that you do not capture, set `'debezium.database.history.store.only.captured.tables.ddl' = 'true'`.",
  },
  {
    at: ['SplitSerializer', 'SplitsStateSerializer', 'FlinkJsonTableChangeSerializer'],
    cause: 'The saved state was written by another version of Flink CDC.',
    remedy: 'Restore with that version, or start without state, from an offset or a new snapshot.',
  },
  {
    at: ['debezium.connector.oracle.logminer'],
    cause: 'LogMiner could not follow the redo log.',
    remedy:
      "Keep archive logs for longer, log all columns with supplemental logging, and try `'debezium.log.mining.strategy' = 'online_catalog'`. Names of more than 30 characters cannot be mined.",
  },
  {
    at: ['cdc.runtime.operators.transform', 'cdc.runtime.parser'],
    cause: 'A `transform` rule does not fit the table.',
    remedy:
      'Check its column names and functions, put reserved words in backticks, and write `\\*` for all columns at the start of a projection.',
  },
  {
    at: ['cdc.runtime.operators.schema'],
    cause: "The pipeline could not bring the sink's table in line with the source's.",
    remedy:
      "Read the JobManager's log for the sink's answer to the DDL. Raise `schema-operator.rpc-timeout` if it is only slow, or set `schema.change.behavior` to `lenient`.",
  },
  {
    at: ['cdc.cli.'],
    cause: "The pipeline's YAML or command line is incomplete.",
    remedy:
      'Set `FLINK_HOME`, and compare the `source`, `sink`, `route` and `transform` blocks with the documentation; the last two are lists.',
  },
  {
    at: ['connectors.mongodb.source', 'connectors.mongodb.internal'],
    cause: 'The MongoDB source could not read the collection or its change stream.',
    remedy:
      'Write collections as `database.collection`, use a replica set, and grant `changeStream`, `splitVector` and `collStats`.',
  },
];

const STORES: readonly Hint[] = [
  {
    at: ['hudi.sink.compact', 'hudi.table.action.compact', 'hudi.sink.clustering'],
    cause: 'Hudi failed in compaction or clustering.',
    remedy:
      "Let only one job run them, give it more memory, and check that all files have a schema that fits the table's. A plan that keeps failing can be unscheduled with the Hudi CLI.",
  },
  {
    at: ['hudi.sink.bucket', 'hudi.index.bucket'],
    cause: 'The files do not fit the bucket index.',
    remedy:
      'Keep `index.type` and `hoodie.bucket.index.num.buckets` as they were when the table was first written, in every writer.',
  },
  {
    at: ['hudi.metadata.'],
    cause: 'Hudi failed in its metadata table.',
    remedy: "Set `'metadata.enabled' = 'false'`, or stop all writers and let it be rebuilt.",
  },
  {
    at: ['StreamWriteOperatorCoordinator', 'CkpMetadata'],
    cause: "Hudi's coordinator on the JobManager could not start or commit an instant.",
    remedy:
      "Read the JobManager's log, check that it can write the table's path, and let only one job write the table. Restore from the newest checkpoint.",
  },
  {
    at: ['hudi.util.AvroSchemaConverter', 'RowDataToAvroConverters', 'AvroToRowDataConverters'],
    cause: "A column's type or position does not fit the Avro schema.",
    remedy:
      'Declare the columns in the order and with the types that the table has, with timestamps of precision 3 or 6, and add new ones at the end.',
  },
  {
    at: ['paimon.schema.SchemaValidation', 'paimon.schema.SchemaManager', 'paimon.schema.Schema.'],
    cause: 'Paimon does not allow this combination of keys, types and options, or this change to them.',
    remedy:
      'Correct what the message names. Keys, partitions and the merge engine cannot change, so create a new table for that and copy the data.',
  },
  {
    at: ['paimon.flink.lookup', 'paimon.lookup'],
    cause: 'Paimon failed in its lookup cache on the local disk.',
    remedy: 'Join on the whole primary key, and give `io.tmp.dirs` room.',
  },
  {
    at: ['paimon.flink.action.cdc'],
    cause: "The synchronizing action could not derive or match the table's schema.",
    remedy:
      "Check that the source has data and a primary key, that the format is the topic's, and that the CDC jar has the version that this Paimon needs.",
  },
  {
    at: ['iceberg.flink.FlinkCatalog'],
    cause: "Iceberg's catalog takes only plain Iceberg tables.",
    remedy:
      'Check `catalog-type`, `uri` and `warehouse`, create the database first, and declare computed columns and watermarks in a temporary table with `LIKE`.',
  },
  {
    at: ['iceberg.parquet.', 'iceberg.flink.data.'],
    cause: "A row does not fit the Iceberg table's schema.",
    remedy:
      "Give the rows the table's columns in its order, with no null in a required one, using `StringData` and `TimestampData` in `RowData`.",
  },
  {
    at: ['IcebergFilesCommitter', 'iceberg.flink.sink.IcebergCommitter'],
    cause: 'The sink could not commit the files of a checkpoint.',
    remedy:
      'Restore from the newest checkpoint, and keep snapshot expiry and orphan file removal away from files that are younger than it.',
  },
  {
    at: ['doris.flink.serialization.RowBatch', 'doris.flink.source', 'starrocks.connector.flink.table.source'],
    cause:
      'A column has another type in the warehouse than in the Flink table, or one that this connector cannot read.',
    remedy:
      "Declare the columns as the connector's type mapping says, and use a connector at least as new as the server.",
  },
  {
    at: ['doris.flink.tools.cdc', 'doris.flink.sink.schema'],
    cause: "The Doris connector could not create or alter a table for the source's schema.",
    remedy:
      'Create or alter it in Doris yourself, with `light_schema_change` on, and use the CDC version that this connector names.',
  },
  {
    at: ['connectors.hive.read', 'HiveInspectors', 'HiveTypeUtil'],
    cause: 'A Hive column has a type that the connector cannot map, or differs from the files.',
    remedy:
      'Use types that both have, with `TIMESTAMP(9)` for timestamps, or set `table.exec.hive.fallback-mapred-reader` to true.',
  },
  {
    at: ['connector.hbase.util'],
    cause: "A row does not fit the HBase table's declaration.",
    remedy:
      'Declare one row key column and a `ROW` for each family, with the types in which the bytes were written, and filter out null keys.',
  },
  {
    at: ['elasticsearch.table.IndexGenerator', 'elasticsearch.table.KeyExtractor'],
    cause: 'The field for the index name or the document id is null or of a type that cannot be used.',
    remedy: 'Use a non-null column of a simple type; a date pattern needs a date or timestamp column.',
  },
];

const DEPLOYMENT: readonly Hint[] = [
  {
    at: ['YarnClusterDescriptor', 'YarnApplicationFileUploader'],
    cause: 'The client failed while it prepared the YARN application.',
    remedy:
      'Export `HADOOP_CLASSPATH` and `HADOOP_CONF_DIR`, and check the job jar, `yarn.ship-files` and `yarn.provided.lib.dirs`.',
  },
  {
    at: ['kubeclient.decorators.', 'KubernetesUtils.loadPodFromTemplateFile'],
    cause: 'Flink could not build its pods from the configuration and the pod template.',
    remedy:
      'Name the main container `flink-main-container`, give the template `metadata` and `spec`, and check the `kubernetes.` options.',
  },
  {
    at: ['flink.client.python.', 'flink.python.env.'],
    cause: 'Flink could not prepare the Python environment.',
    remedy:
      "Check the paths in `python.files`, `python.archives` and `python.executable`; a path into an archive starts with the archive's name.",
  },
  {
    at: ['runtime.security.token.'],
    cause: 'A provider of delegation tokens failed.',
    remedy:
      'If the job does not need that service, turn its provider off, or set `security.delegation.tokens.enabled` to false.',
  },
];

/** What usually makes a part of Flink or of a connector fail, for messages that no entry knows. */
export const PLACE_HINTS: readonly HintTable[] = [
  {
    codes: ['vague', 'sql-planner-fault', 'sql-no-plan', 'division-by-zero', 'date-format'],
    topFrames: 6,
    hints: [...DATASTREAM, ...SQL, ...CONNECTORS, ...CDC, ...STORES, ...DEPLOYMENT],
  },
  {
    codes: ['library-fault'],
    topFrames: 1,
    hints: [
      {
        at: ['org.apache.calcite.', 'flink.table.planner.'],
        cause:
          'That is a bug of the SQL planner, which some construct of the query sets off. The data is not the cause.',
        remedy:
          'Run `EXPLAIN` on ever smaller parts of the query, and rewrite the part that fails with explicit casts, a view or a plain join.',
      },
    ],
  },
];
