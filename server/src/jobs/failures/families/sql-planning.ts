import type { Family } from '../known-failure';

export const SQL_PLANNING: Family = {
  name: 'SQL parsing and planning',
  failures: [
    {
      code: 'sql-syntax',
      title: 'The SQL has a syntax error',
      flink: ['SQL parse failed'],
      others: [
        'Unknown or invalid SQL statement',
        'SqlParserException',
        'Encountered "{word}" at line',
        'Lexical error at line',
        "Incorrect syntax near the keyword '{word}'",
        'Non-query expression encountered in illegal context',
      ],
      explanation:
        'The parser stopped[[ at `{word}`]]. Often a name is a reserved keyword, such as `user`, `time`, `timestamp` or `value`.',
      remedy:
        'Put reserved words in backticks and strings in single quotes, and look for a missing or extra comma just before. Remove syntax of other databases, such as `INT(11)`, `AUTO_INCREMENT` and `DEFAULT`. Give `executeSql` one statement at a time, and check that this Flink version and `table.sql-dialect` have the syntax.',
      samples: [
        'org.apache.flink.table.api.SqlParserException: SQL parse failed. Encountered "user" at line 2, column 3.',
      ],
    },
    {
      code: 'sql-one-statement',
      title: 'The call does not take this statement',
      flink: [
        'Unsupported SQL query!',
        'only single statement supported',
        'only accepts a single',
        'Only insert statement is supported now',
        'Only single statement is supported',
      ],
      others: [],
      explanation:
        '`sqlQuery` takes one `SELECT`, and `executeSql` one statement. Client commands such as `SET` are not statements in most releases.',
      remedy: 'Split the script, run DDL and `INSERT` through `executeSql`, and set options with `getConfig().set(…)`.',
      samples: [
        'org.apache.flink.table.api.TableException: Unsupported SQL query! sqlQuery() only accepts a single SQL query of type SELECT, UNION, INTERSECT, EXCEPT, VALUES, and ORDER_BY.',
      ],
    },
    {
      code: 'sql-column-not-found',
      title: 'A column is unknown or ambiguous',
      flink: [
        '{name} is not a field of type',
        "Unable to find a field named '{name}' in the physical data type",
        "Invalid primary key*Column '{name}' does not exist",
        'Cannot resolve field [{name}]',
      ],
      others: [
        "Field '{name}' could not be resolved by the field mapping",
        "Column '{name}' not found",
        "Unknown field name '{name}'",
        "Column '{name}' not found in",
        "Column '{name}' is ambiguous",
        "Unknown identifier '{name}'",
        "SqlValidatorException: Table '{name}' not found",
        "SqlValidatorException: Unknown field '{name}'",
        'Unknown target column',
      ],
      explanation:
        "The query's inputs have no single column, alias or type named `{name|like this}`. Names are case-sensitive.",
      remedy:
        "Compare it with `DESCRIBE`, qualify it with the table's alias, and put string values in single quotes. A stream of a non-POJO type has only the column `f0`; a POJO needs a public no-argument constructor.",
      samples: ["org.apache.calcite.sql.validate.SqlValidatorException: Column 'userid' not found in any table"],
    },
    {
      code: 'sql-function-not-found',
      title: 'No function has this name and these argument types',
      flink: [
        'Invalid number of arguments',
        'Invalid function call: {name}(',
        'Invalid input arguments. Expected signatures are',
        'Undefined function: {name}',
      ],
      others: [
        'Given parameters of function*do not match any signature',
        'No match found for function signature {name}(',
        "Cannot apply '{name}' to arguments of type",
        'CodeGenException: Unsupported call: {name}(',
      ],
      explanation:
        'The function `{name|in the query}` is not registered, is not in this Flink version, or does not take these argument types.',
      remedy:
        "`CAST` the arguments to the types that it takes. Register a UDF with `CREATE FUNCTION` or `createTemporarySystemFunction` first, and load Hive's functions with `LOAD MODULE hive`.",
      samples: [
        'org.apache.calcite.sql.validate.SqlValidatorException: No match found for function signature NVL(<CHARACTER>, <CHARACTER>)',
      ],
    },
    {
      code: 'sql-not-grouped',
      title: 'A column is neither grouped nor aggregated',
      others: ["Expression '{name}' is not being grouped"],
      explanation: 'With `GROUP BY`, each selected column must be a grouping key or inside an aggregate.',
      remedy:
        'Add `{name|the column}` to `GROUP BY`, or wrap it in an aggregate such as `MAX`. For windows, group by `window_start, window_end`.',
      samples: ["org.apache.calcite.sql.validate.SqlValidatorException: Expression 'ts' is not being grouped"],
    },
    {
      code: 'sql-duplicate-column',
      title: 'Two columns have the same name',
      flink: [
        'Field names must be unique',
        'join relations with ambiguous names',
        'Schema must not contain duplicate column names',
        'Ambiguous column name',
        'A column named*already exists in the',
        'Column named*already exists in the table',
      ],
      others: ['Duplicate column name'],
      explanation: 'A table or the result of a join has a column name twice.',
      remedy: 'Rename one with `AS` or `renameColumns()`, and list the columns in place of `*`.',
      samples: ['org.apache.flink.table.api.ValidationException: Field names must be unique. Found duplicates: [id]'],
    },
    {
      code: 'sql-top-n',
      title: 'A ranking is not a Top-N or deduplication query',
      flink: [
        'Rank end is not specified',
        'RANK() on streaming table is not supported currently',
        'The window can only be ordered in ASCENDING mode',
        'The window can only be ordered by a single time column',
        'The window rank function requires order by',
        'OVER RANGE FOLLOWING windows are not supported',
        'FETCH is missed, which on streaming table is not supported',
        "OVER windows' ordering in stream mode must be defined on a time attribute",
      ],
      others: ['RANK or DENSE_RANK functions must have ORDER BY'],
      explanation:
        'In streaming mode, `ROW_NUMBER()` works only in a subquery whose outer query limits it, or when ordered by a time attribute.',
      remedy:
        'For a ranking, wrap the query and add `WHERE rn <= N` or `WHERE rn = 1` outside, with `ROW_NUMBER()` and not `RANK()`. For an aggregate over a window, order by one column that has a watermark or is `PROCTIME()`, ascending.',
      samples: [
        'org.apache.flink.table.api.TableException: Rank end is not specified. Currently rank only support TopN, which means the rank end must be specified.',
      ],
    },
    {
      code: 'sql-aggregate-misplaced',
      title: 'An aggregate stands where none is allowed',
      others: [
        'Aggregate expressions cannot be nested',
        'Aggregate expression is illegal in',
        'All aggregates must be computed on the same window',
      ],
      explanation:
        'Aggregates cannot be nested, or used in `WHERE` or `GROUP BY`, and the `OVER` windows of one streaming query must be the same.',
      remedy: 'Compute the inner aggregate in a subquery or view, and filter on aggregates with `HAVING`.',
      samples: ['org.apache.calcite.sql.validate.SqlValidatorException: Aggregate expressions cannot be nested'],
    },
    {
      code: 'sql-sink-schema',
      title: "The query's columns do not match the sink's",
      flink: [
        'does not match with the physical type',

        'Column types of query result and sink for',
        'Incompatible types for sink column',
        'Different number of columns',
      ],
      others: ['Number of INSERT target columns', 'Field types of query result and registered TableSink'],
      explanation: '`INSERT` matches columns by position, not by name, and their number or types differ.',
      remedy:
        "Compare the two schemas in the message. Select the columns in the sink's order, and `CAST` those whose type differs.",
      samples: [
        "org.apache.flink.table.api.ValidationException: Column types of query result and sink for 'default_catalog.default_database.out' do not match.",
      ],
    },
    {
      code: 'sql-updates-into-append-sink',
      title: 'The sink cannot take updates',
      flink: ["doesn't support consuming"],
      others: [
        'AppendStreamTableSink requires that Table has only insert changes',
        'Table is not an append-only table',
      ],
      explanation:
        'The query updates or deletes earlier results, as a `GROUP BY`, an outer join, a Top-N or a CDC source does, and the sink or operator accepts only inserts.',
      remedy:
        'Write to an upsert sink with a primary key, such as `upsert-kafka` or `jdbc`, or use a changelog format such as `debezium-json`; in code, call `toChangelogStream`. Or make the result append-only with a window aggregation or an interval join.',
      samples: [
        "org.apache.flink.table.api.TableException: Table sink 'default_catalog.default_database.out' doesn't support consuming update changes which is produced by node GroupAggregate",
      ],
    },
    {
      code: 'sql-window-on-updates',
      title: 'A window or join cannot take an updating input',
      others: [
        "WindowAggregate doesn't support consuming",
        "OverAggregate doesn't support consuming",
        "IntervalJoin doesn't support consuming",
        "Deduplicate doesn't support consuming",
        "Match Recognize doesn't support consuming",
        "StreamPhysicalMatch doesn't support consuming",
      ],
      explanation:
        'This operator works only on append-only input, and it follows a CDC or upsert source, or an aggregation.',
      remedy:
        'Use a plain `GROUP BY` on a truncated time, or a regular join, which handle updates. Or read the source as append-only; newer Flink releases accept updates in window aggregations.',
      samples: [
        "org.apache.flink.table.api.TableException: StreamPhysicalWindowAggregate doesn't support consuming update and delete changes which is produced by node TableSourceScan",
      ],
    },
    {
      code: 'sql-sink-needs-key',
      title: 'The sink needs a primary key',
      others: [
        'requires a primary key',
        'primary key is required but no primary key is found',
        'please declare primary key for sink table when query contains update',
        'UpsertStreamTableSink requires that Table has a full primary keys',
        'tables require to define a PRIMARY KEY constraint',
        'Key fields can not be empty',
      ],
      flink: [
        'requires the changelog sources to define a PRIMARY KEY',
        'contains UPDATE_AFTER but no UPDATE_BEFORE',
        'has a configured parallelism of*while the input parallelism is',
      ],
      explanation:
        'Updates can be applied or routed to the right subtask only by key, and the sink table declares none.',
      remedy:
        "Declare `PRIMARY KEY (…) NOT ENFORCED` on the sink table. If the error is about parallelism, removing `'sink.parallelism'` also works.",
      samples: [
        'java.lang.IllegalStateException: please declare primary key for sink table when query contains update/delete record.',
      ],
    },
    {
      code: 'sql-time-attribute',
      title: 'The operation needs a time attribute',
      flink: [
        'can only be defined over a time attribute column',
        'requires the timecol is a time attribute type',
        'Sort on a non-time-attribute field is not supported',
        'ordering in stream mode must be defined on a time attribute',
        'A group window expects a time attribute for grouping',
        'You must specify either rowtime or proctime for order by',
        'Primary sort order of a streaming table must be ascending on time',
        'Window properties can only be used on windowed tables',
        'A proctime window cannot provide a rowtime attribute',
        'Window can not be defined over a proctime attribute column for batch mode',
        'requires the timecol to be TIMESTAMP or TIMESTAMP_LTZ',
        'requires argument to be a row time attribute type',
        'The supported time indicator type are TIMESTAMP and TIMESTAMP_LTZ',
      ],
      others: [
        'Window can only be defined over a time attribute',
        'Group function*can only appear in GROUP BY',
        "Cannot apply '$TUMBLE' to arguments",
        "Cannot apply 'TUMBLE' to arguments",
        "Cannot apply '$HOP' to arguments",
        "Cannot apply 'HOP' to arguments",
        'Call to auxiliary group function',
        "Cannot apply 'SESSION' to arguments",
        "Cannot apply 'CUMULATE' to arguments",
        "Cannot apply '$SESSION' to arguments",
        "TUMBLE_START' to arguments",
        "TUMBLE_END' to arguments",
      ],
      explanation:
        'In streaming, windows and `ORDER BY` need a column with a watermark or `PROCTIME()`. A plain timestamp is not one, and a cast, a regular join or an aggregation turns it into a plain timestamp.',
      remedy:
        'Declare `WATERMARK FOR ts AS …` on a `TIMESTAMP(3)` column, or `pt AS PROCTIME()`, and use that column unchanged. For other sorting, use a Top-N with `ROW_NUMBER()`, a `LIMIT`, or batch mode.',
      samples: [
        'org.apache.flink.table.api.TableException: Window aggregate can only be defined over a time attribute column, but TIMESTAMP(3) encountered.',
      ],
    },
    {
      code: 'sql-time-characteristic',
      title: 'A time attribute cannot be derived from the stream',
      flink: [
        'The rowtime attribute can only replace a field with a valid time type',
        'must not replace an existing field',
      ],
      others: [
        'A rowtime attribute requires an EventTime time characteristic',
        'The proctime attribute can only be appended',
      ],
      explanation:
        'A rowtime attribute needs timestamps and watermarks on the stream and a field of type `TIMESTAMP(3)` or `BIGINT`. A proctime attribute must be a new, last field.',
      remedy:
        'Assign watermarks before the conversion, and declare the attribute with a `Schema`: `columnByMetadata("rowtime", "TIMESTAMP_LTZ(3)")` and `SOURCE_WATERMARK()`, or `PROCTIME()`.',
      samples: [
        'org.apache.flink.table.api.ValidationException: The rowtime attribute can only replace a field with a valid time type, such as Timestamp or Long.',
      ],
    },
    {
      code: 'sql-rowtime-in-join',
      title: 'An event-time column passes through a join or into a sink',
      flink: [
        'Found more than one rowtime field',
        'The query contains more than one rowtime attribute column',
        'Interval join with rowtime attribute requires same rowtime types',
        'Interval join with proctime attribute requires no event-time attributes',
        'Union fields with time attributes requires same types',
      ],
      others: ['Rowtime attributes must not be in the input rows of a regular join'],
      explanation: 'A regular join cannot keep event time in order, and a result can have only one event-time column.',
      remedy: '`CAST` the extra time columns to `TIMESTAMP(3)`, or add time bounds to make it an interval join.',
      samples: [
        'org.apache.flink.table.api.TableException: Rowtime attributes must not be in the input rows of a regular join.',
      ],
    },
    {
      code: 'sql-temporal-join',
      title: 'A temporal or lookup join lacks what it needs',
      flink: [
        'Temporal Table Join requires primary key in versioned table',
        'Event-Time Temporal Table Join requires both',
        'Temporal table join currently only supports',
        'Processing-time temporal join is not supported yet',
        "Temporal table's primary key",
        'Temporal table join requires an equality condition',
        'Event-Time Temporal Table Join requires same rowtime type',
        'Temporal table join requires equivalent condition',
        'Temporal Table Join requires time attribute in the left table',
        'the join key in Temporal Table Join can not be empty',
        'Filter is not allowed for right changelog input of event time temporal join',
        'interface if it is used in temporal table join',
        'is not a LookupTableSource',
        "Querying a temporal table using 'FOR SYSTEM TIME AS OF' syntax with",
      ],
      explanation:
        'An event-time join needs a primary key and a watermark on the right table, and that key in its condition. A processing-time join needs a connector that supports lookups.',
      remedy:
        "Write `FOR SYSTEM_TIME AS OF` with the left table's time attribute and an equality on the key. Declare the primary key and watermarks of the same type, or use `PROCTIME()` with a lookup table such as `jdbc`.",
      samples: [
        'org.apache.flink.table.api.ValidationException: Temporal Table Join requires primary key in versioned table, but no primary key can be found.',
      ],
    },
    {
      code: 'sql-cast',
      title: 'A cast is not allowed',
      flink: [
        'The cast from NUMERIC type to TIMESTAMP type is not allowed',
        'The cast from TIMESTAMP type to NUMERIC type is not allowed',
        'Unsupported cast from',
        'Could not cast the value of the',
        'The cast from NUMERIC type to TIMESTAMP_LTZ type is not allowed',
        'The cast from TIMESTAMP_LTZ type to NUMERIC type is not allowed',
      ],
      others: ['Cast function cannot convert value of type'],
      explanation: 'Flink has no direct conversion between these two types.',
      remedy:
        'Use a function: `TO_TIMESTAMP_LTZ(n, 3)` for epoch numbers, `UNIX_TIMESTAMP` for the reverse, and JSON functions or a UDF for nested types.',
      samples: [
        'org.apache.flink.table.api.ValidationException: The cast from NUMERIC type to TIMESTAMP type is not allowed.',
      ],
    },
    {
      code: 'sql-types-differ',
      title: 'Two sides of an expression have different types',
      flink: [
        'implicit type conversion between',
        'Incomparable types',
        'Types in fromValues(...) must have a common super type',
      ],
      others: [
        'Type mismatch in column*of UNION',
        'Illegal mixing of types in CASE or COALESCE',
        'Column count mismatch in',
        'Parameters must be of the same type',
        'Values passed to IN operator must have compatible types',
        'Values in expression list must have compatible types',
        'Values passed to VALUES operator must have compatible types',
      ],
      explanation:
        'Flink SQL converts few types by itself, so comparisons, `CASE` branches and the parts of a `UNION` must agree.',
      remedy: 'Add a `CAST` so that both sides have the same type.',
      samples: [
        "org.apache.flink.table.api.ValidationException: implicit type conversion between VARCHAR(2147483647) and BIGINT is not supported on join's condition now",
      ],
    },
    {
      code: 'sql-null-literal',
      title: 'A NULL has no type',
      others: ["Illegal use of 'NULL'", 'ELSE clause or at least one THEN clause must be non-NULL'],
      flink: ['The null type is reserved for representing untyped NULL literals'],
      explanation: 'Flink cannot infer the type of a bare `NULL`.',
      remedy: "Write `CAST(NULL AS STRING)`, with the column's type.",
      samples: ["org.apache.calcite.sql.validate.SqlValidatorException: Illegal use of 'NULL'"],
    },
    {
      code: 'sql-feature-unsupported',
      title: "Flink's planner does not support this statement or type",
      flink: ['Unsupported query: '],
      others: [
        'TableException*not supported',
        'TableException*nsupported',
        "TableException*doesn't support",
        'TableException*does not support',
        'ValidationException*not supported',
        'CodeGenException: Unsupported',
      ],
      rank: 'fallback',
      explanation: 'The statement is valid SQL, but this release, mode or connector cannot run it.',
      remedy:
        'Rewrite the part that the message names, or cast the value to a supported type. If it names batch or streaming, switch `execution.runtime-mode` to the other. Check the documentation of this release, as a newer one or another connector may support it.',
      samples: ['org.apache.flink.table.api.TableException: Unsupported node type SqlCreateIndex'],
    },
    {
      code: 'sql-no-plan',
      title: 'The planner has no way to run the query',
      flink: ['Cannot generate a valid execution plan for the given query'],
      others: ['CannotPlanException'],
      rank: 'general',
      explanation:
        'The query uses a construct that Flink does not support in this mode, such as a correlated subquery, a non-equi join or a lookup table that is scanned.',
      remedy:
        'Simplify it until it plans, and rewrite that part with a join on equality or a Top-N. Check that the connector supports this use, or try a newer Flink release.',
      samples: [
        'org.apache.flink.table.api.TableException: Cannot generate a valid execution plan for the given query:',
      ],
    },
    {
      code: 'sql-planner-fault',
      title: "Flink's planner failed on this query",
      others: [
        'Conversion to relational algebra failed',
        'Error while applying rule',
        'Cannot add expression of different type to set',
        'Sql optimization: Assertion error',
        'AssertionError: Type mismatch',
        'unexpected correlate variable',
      ],
      rank: 'general',
      explanation: 'The optimizer hit a fault of its own, often over nullability, nested types or a time attribute.',
      remedy:
        'Simplify the query to find the part, and rewrite it, for example with explicit casts or a view. Then upgrade to the latest patch release.',
      samples: ['java.lang.AssertionError: Conversion to relational algebra failed to preserve datatypes'],
    },
    {
      code: 'sql-non-deterministic',
      title: 'Updates pass through a non-deterministic function',
      flink: ['can not satisfy the determinism requirement'],
      explanation: 'A retraction would carry other values than the row that it retracts, so results would be wrong.',
      remedy:
        'Remove functions such as `NOW()` and changing metadata from the updating part of the query, or give the sink a primary key that the query preserves.',
      samples: [
        'org.apache.flink.table.api.TableException: The column(s): now(generated by non-deterministic function: NOW ) can not satisfy the determinism requirement for correctly processing update message',
      ],
    },
    {
      code: 'udf-types',
      title: "Flink cannot determine a function's types",
      flink: [
        'Could not extract a valid type inference for function class',
        'Could not extract a data type from',
        'Could not find an implementation method',
        'does not implement a method named',
        'Cannot extract a data type from a pure',
        'does not implement at least one method named',
        'An error occurred in the type inference logic of function',
        'Could not find a getter for field',
        'Could not find a setter for field',
        'Cannot infer generic type of',
        'Error in extracting a signature to output mapping',
        'Unable to extract a type inference from method',
        'cannot be automatically determined. Please provide type information manually',
        'Scala-style variable arguments in',
        "Mismatch of function's argument data type",
        'Mismatch of expected output data type',
      ],
      explanation:
        "Flink reads a UDF's types from its public `eval` or `accumulate` methods, and cannot for `Row`, `Object` or raw collections.",
      remedy:
        'Add `@DataTypeHint` or `@FunctionHint`, or override `getTypeInference`. Make the class and the method public, with parameters that match the call.',
      samples: [
        "org.apache.flink.table.api.ValidationException: Could not extract a valid type inference for function class 'com.example.Split'.",
      ],
    },
    {
      code: 'udf-class',
      title: "A function's class cannot be instantiated",
      flink: [
        'Cannot instantiate user-defined function',
        'Function class*is not public',
        'must have a public default constructor',
        'is a Scala object. This is forbidden',
        'is not a proper class. It is either abstract',
        'inner classes must be globally accessible and declared static',
        'is a Scala object, it is forbidden',
      ],
      rank: 'general',
      explanation: 'The class must be on the class path, public, and have a constructor without arguments.',
      remedy:
        'Check its full name, and add its jar with `USING JAR`, `ADD JAR` or `lib/`. Write `LANGUAGE PYTHON` for a Python function.',
      samples: ["org.apache.flink.table.api.ValidationException: Cannot instantiate user-defined function 'split'."],
    },
    {
      code: 'udf-not-loaded',
      title: "A function's class cannot be loaded",
      flink: [
        "Can't resolve udf class",
        'Could not register*function*due to implementation errors',
        'Failed to register jar resource',
        'Failed to register function jar resource',
      ],
      others: ['Instantiating python function*failed'],
      rank: 'fallback',
      explanation: 'The function is registered by a class name that no jar of this session has.',
      remedy:
        'Check the full class name, and add the jar with `USING JAR`, `ADD JAR` or `-j`, or put it into `lib/`. For Python, give the file with `python.files`.',
      samples: [
        "org.apache.flink.table.api.ValidationException: Could not register temporary system function 'f' due to implementation errors.",
      ],
    },
    {
      code: 'sql-mode-unsupported',
      title: 'The statement does not work in this runtime mode',
      flink: [
        'is not supported for streaming mode',
        'Querying a table in batch mode is currently only possible for INSERT-only table sources',
        'Streaming mode not support overwrite',
        'In non-interactive mode, it only supports to use',
        'statement is not supported in streaming mode',
      ],
      others: [
        "doesn't support streaming INSERT OVERWRITE",
        "Unbounded data stream doesn't support overwrite operation",
        'Cannot limit streaming source',
      ],
      explanation:
        '`UPDATE`, `DELETE` and `INSERT OVERWRITE` need batch mode, changelog sources need streaming mode, and a script can show results only as a tableau.',
      remedy:
        'Set `execution.runtime-mode` to the mode that the statement needs. For a `SELECT` in a script, set `sql-client.execution.result-mode` to `tableau`.',
      samples: ['org.apache.flink.table.api.TableException: DELETE statement is not supported for streaming mode now.'],
    },
    {
      code: 'sql-environment-mixed',
      title: 'A table belongs to another table environment',
      flink: [
        'that belong to this TableEnvironment can be registered',
        'Only tables from the same TableEnvironment can be',
        'StreamExecutionEnvironment must be identical to the one that has been passed',
      ],
      others: ['Only tables that originate from Scala Data'],
      explanation: 'Tables can be combined only within the environment that created them.',
      remedy: 'Create one `StreamTableEnvironment`, and use it for every table.',
      samples: [
        'org.apache.flink.table.api.TableException: Only tables that belong to this TableEnvironment can be registered.',
      ],
    },
    {
      code: 'sql-invalid',
      title: 'The SQL is not valid',
      flink: ['SQL validation failed'],
      others: ['SqlValidatorException', 'CalciteContextException'],
      rank: 'fallback',
      explanation: 'The statement parses, but does not fit the tables, columns, types or functions that it uses.',
      remedy: 'Look at the line and column that the message gives, and compare names and types with `DESCRIBE`.',
      samples: [
        'org.apache.flink.table.api.ValidationException: SQL validation failed. From line 1, column 8 to line 1, column 20: Star is not allowed here',
      ],
    },
    {
      code: 'late-fire-needs-ttl',
      title: 'Late firing has no time limit',
      others: ["'AFTER WATERMARK' emit strategy requires"],
      explanation: 'A window that fires again for late rows must know how long to keep its state.',
      remedy: 'Set `table.exec.state.ttl` to the lateness that you accept, or turn late firing off.',
      samples: [
        "org.apache.flink.table.api.TableException: The 'AFTER WATERMARK' emit strategy requires set 'minIdleStateRetentionTime' in table config.",
      ],
    },
    {
      code: 'sql-planning-failed',
      title: 'Flink could not translate the query',
      from: ['org.apache.calcite', 'org.apache.flink.table.planner'],
      rank: 'fallback',
      explanation:
        'The planner stopped on a construct that it cannot translate[[, in `{thrower}`]]. The data is not the cause.',
      remedy:
        'Run `EXPLAIN` on ever smaller parts of the query to find the construct, and rewrite it with explicit casts, a view or a plain join. Check that the planner jar is of this Flink release, and try the latest patch release.',
      samples: [
        'java.lang.AssertionError: Relational expression belongs to a different planner\n\tat org.apache.calcite.plan.volcano.VolcanoPlanner.registerImpl(VolcanoPlanner.java:1243)',
      ],
    },
    {
      code: 'sql-interval-invalid',
      title: 'An interval literal is not valid',
      others: ['exceeds precision of*field', 'Illegal interval literal format'],
      explanation:
        'The number goes into quotes and the unit after it, and it may have two digits unless the unit says more.',
      remedy: "Write `INTERVAL '5' MINUTE`, and `INTERVAL '100' SECOND(3)` for larger numbers.",
      samples: [
        'org.apache.calcite.sql.validate.SqlValidatorException: Interval field value 100 exceeds precision of SECOND(2) field',
      ],
    },
    {
      code: 'sql-window-without-aggregate',
      title: 'A window function is used without an aggregation',
      others: ["doesn't support individual window table-valued function"],
      explanation: 'This release runs `TUMBLE`, `HOP` and `CUMULATE` only before a window aggregation, Top-N or join.',
      remedy: 'Group by both `window_start` and `window_end`, or upgrade to Flink 1.15 or later.',
      samples: [
        "org.apache.flink.table.api.TableException: Currently Flink doesn't support individual window table-valued function TUMBLE(time_col=[ts], size=[10 min]).",
      ],
    },
    {
      code: 'sql-timestamp-kinds-mixed',
      title: 'Timestamps with and without a time zone are mixed',
      flink: ['TIMESTAMP_LTZ only supports diff between the same type'],
      explanation: 'One side is a `TIMESTAMP_LTZ`, as `CURRENT_TIMESTAMP` and `PROCTIME()` are, and the other is not.',
      remedy: '`CAST` both sides to `TIMESTAMP(3)`, or both to `TIMESTAMP_LTZ(3)`.',
      samples: [
        'org.apache.flink.table.planner.codegen.CodeGenException: TIMESTAMP_LTZ only supports diff between the same type.',
      ],
    },
    {
      code: 'sql-interval-precision',
      title: 'An interval has too many digits',
      others: ['DAY_INTERVAL_TYPES precision is not supported'],
      explanation: 'Flink takes an interval with a precision of 3 at most.',
      remedy:
        "Use a larger unit, such as `INTERVAL '10' DAY` in place of `INTERVAL '14400' MINUTE(5)`, or call `TIMESTAMPADD`.",
      samples: ['org.apache.flink.table.api.TableException: DAY_INTERVAL_TYPES precision is not supported: 5'],
    },
  ],
};
