import type { Family } from '../known-failure';

export const SERIALIZATION: Family = {
  name: 'Serialization and types',
  blamesJob: true,
  failures: [
    {
      code: 'not-serializable',
      title: 'A function is not serializable',
      flink: [
        'Task not serializable',
        'is not serializable',
        'Could not serialize the ExecutionConfig',
        'The object probably contains or references non serializable fields',
      ],
      others: ['NotSerializableException: {name}', 'Cannot serialize operator object'],
      explanation:
        'Functions are sent to the TaskManagers with Java serialization, and this one holds or captures an object that is not serializable[[, a `{name}`]].',
      remedy:
        'Mark the field `transient` and create it in `open()` of a rich function, or make its class implement `Serializable`. Use a static nested or top-level class, as anonymous classes and lambdas capture the enclosing object.',
      samples: [
        'org.apache.flink.api.common.InvalidProgramException: The implementation of the MapFunction is not serializable.\nCaused by: java.io.NotSerializableException: redis.clients.jedis.Jedis',
      ],
    },
    {
      code: 'type-erasure',
      title: "Flink cannot infer a function's result type",
      flink: [
        'could not be determined automatically, due to type erasure',
        'The generic type parameters of*are missing',
        'Type of TypeVariable*could not be determined',
        'Could not determine TypeInformation for the OutputTag type',
        'The types of the interface*could not be inferred',
        'The TypeHint is using a generic variable',
        'The type returned by the input format could not be automatically determined',
        'Could not create TypeInformation for type',
        'Cannot extract TypeInformation from Class alone',
        'Cannot infer the type information from the',
        'AbstractDeserializationSchema is using a generic variable',
        'Automatic type extraction is not possible on candidates with null values',
        'Tuple needs to be parameterized by using generics',
        'Could not create the type information for',
      ],
      explanation:
        'Java erases the generic types of lambdas and type variables, so Flink does not know how to serialize the result.',
      remedy:
        'State the type with `.returns(Types.TUPLE(…))` or a `TypeHint`, use an anonymous class in place of the lambda, or implement `ResultTypeQueryable`. Write an output tag as `new OutputTag<T>("name") {}`.',
      samples: [
        "org.apache.flink.api.common.functions.InvalidTypesException: The generic type parameters of 'Collector' are missing.",
      ],
    },
    {
      code: 'generic-types-disabled',
      title: 'A type needs Kryo, which is turned off',
      flink: ['Generic types have been disabled in the ExecutionConfig and type {name} is treated as a generic type'],
      explanation: '`{name|A type}` is not a POJO to Flink, or is a collection without type information.',
      remedy:
        'Give it a public no-argument constructor and public fields or getters and setters, or declare its type with `@TypeInfo` or `Types.LIST`. Or allow Kryo through `pipeline.generic-types`.',
      samples: [
        'java.lang.UnsupportedOperationException: Generic types have been disabled in the ExecutionConfig and type java.util.List is treated as a generic type.',
      ],
    },
    {
      code: 'kryo-collection',
      title: 'Kryo cannot rebuild a collection',
      others: [
        'KryoException: java.lang.UnsupportedOperationException',
        'UnsupportedOperationException',
        'NullPointerException',
      ],
      within: [
        'kryo.serializers.CollectionSerializer.read',
        'kryo.serializers.MapSerializer.read',
        'kryo.serializers.CollectionSerializer.copy',
      ],
      explanation:
        'The record falls back to Kryo and has an immutable or special collection, as Avro and Protobuf objects do, which Kryo cannot fill.',
      remedy:
        'Give Flink the real type: `GenericRecordAvroTypeInfo` or `AvroTypeInfo` from `flink-avro`, or a registered Protobuf serializer (`chill-protobuf`). Otherwise copy into an `ArrayList` or `HashMap`, or register a Kryo serializer for it.',
      samples: [
        'com.esotericsoftware.kryo.KryoException: java.lang.UnsupportedOperationException\nCaused by: java.lang.UnsupportedOperationException\n\tat java.util.Collections$UnmodifiableCollection.add(Collections.java:1057)\n\tat com.esotericsoftware.kryo.serializers.CollectionSerializer.read(CollectionSerializer.java:109)',
      ],
    },
    {
      code: 'kryo-failed',
      title: 'Kryo cannot serialize a type',
      others: ['Encountered unregistered class ID', 'KryoException'],
      rank: 'general',
      flink: [
        'Concurrent access to KryoSerializer',
        'The Kryo Output still contains data from a previous serialize call',
      ],
      explanation:
        'Flink uses Kryo for types that it does not recognise, and Kryo failed on this one. Its serialization trace names the field.',
      remedy:
        'Make the type a POJO or give it type information, or register a Kryo serializer for it. Do not change an object after emitting it or share it between threads.',
      samples: ['com.esotericsoftware.kryo.KryoException: Encountered unregistered class ID: 104'],
    },
    {
      code: 'null-field',
      title: 'A tuple or record has a null where none is allowed',
      flink: ['NullFieldException', 'is null, but expected to hold a value', 'The record must not be null'],
      explanation: "Flink's serializers for tuples, case classes and primitives do not accept null.",
      remedy: 'Filter such records out or fill in a default, or use a POJO or `Row`, which allow null fields.',
      samples: ['org.apache.flink.types.NullFieldException: Field 1 is null, but expected to hold a value.'],
    },
    {
      code: 'type-mismatch',
      title: "A stream's type differs from the one that is asked for",
      flink: [
        'Input mismatch: ',
        'Cannot union streams of different types',
        "Key types if input KeyedStreams don't match",
        'The keys for the two inputs are not equal',
        'An input of GenericTypeInfo<Row> cannot be converted to Table',
        'Incompatible types of expression and result type',
        'The elements in the collection are not all subclasses of',
      ],
      others: [
        'does not match requested type',
        'of result does not match the number',
        'IllegalArgumentException: Can not set * field',
        'of result*does not match the number',
      ],
      explanation: 'The function, the conversion or the other stream declares another type than the stream really has.',
      remedy:
        'Make the generic types and fields match, in order and type. State the type with `returns()`; a `Row` needs `Types.ROW_NAMED`, and a POJO a public no-argument constructor.',
      samples: ['org.apache.flink.api.common.functions.InvalidTypesException: Input mismatch: Tuple type expected.'],
    },
    {
      code: 'type-not-valid',
      title: "Flink cannot determine a function's type",
      flink: ['InvalidTypesException'],
      rank: 'fallback',
      explanation: 'The class that the function takes or returns is not one that Flink can analyse.',
      remedy:
        'State the type with `returns()`, or use a POJO, a concrete tuple such as `Tuple2`, or a `Row` with its field types.',
      samples: [
        'org.apache.flink.api.common.functions.InvalidTypesException: Usage of class Tuple as a type is not allowed.',
      ],
    },
    {
      code: 'pojo-not-instantiable',
      title: 'A record class cannot be instantiated',
      flink: ['Cannot instantiate class', 'not statically accessible'],
      others: [
        'Class cannot be created (missing no-arg constructor)',
        'Class cannot be created (non-static member class)',
      ],
      explanation:
        'Its serializer needs a public class with a public no-argument constructor. A non-static inner class, an interface or an immutable collection has none.',
      remedy:
        'Make the class top-level or static with such a constructor, use plain `ArrayList` and `HashMap` fields, or register a serializer for it.',
      samples: [
        'com.esotericsoftware.kryo.KryoException: Class cannot be created (missing no-arg constructor): com.example.Order',
      ],
    },
    {
      code: 'row-arity',
      title: 'A row has another number of fields than its type',
      flink: [
        'Row arity: ',
        'Row arity of input element does not match serializers',
        "doesn't have expected number of values required by the schema",
      ],
      others: ['Row arity of from'],
      explanation: 'The declared row type or schema does not match the rows that are emitted.',
      remedy:
        'Make the fields in `returns()`, `output_type` or the table schema match those of each `Row`, in number and order. After a schema change, restart the job with the new columns.',
      samples: ['java.lang.IllegalArgumentException: Row arity: 2, but serializer arity: 4'],
    },
    {
      code: 'record-not-written',
      title: 'A record does not fit the output format',
      flink: [
        'Could not serialize row',
        'Fail to serialize at field',
        "doesn't support to serialize map data with null keys",
      ],
      others: ['Failed to serialize row', 'Failed to serialize schema registry'],
      rank: 'fallback',
      explanation: 'A field has another type than the schema declares, or a null that the format cannot write.',
      remedy:
        "Make the declared types match the values, and make optional fields nullable. For null keys in a map, set `'json.map-null-key.mode'`.",
      samples: ["java.lang.RuntimeException: Could not serialize row '+I[1]'."],
    },
    {
      code: 'row-field-mode',
      title: 'A row is read by position and was built by name, or the reverse',
      flink: [
        'Accessing a field by position is not supported in name-based field mode',
        'Accessing a field by name is not supported in position-based field mode',
      ],
      explanation: 'A `Row` is either position-based or name-based, and formats and sinks read it by position.',
      remedy:
        'Build it with `Row.of(…)` or `Row.withPositions(…)`, in Python with positional arguments, and declare the names with `Types.ROW_NAMED`.',
      samples: [
        'java.lang.IllegalArgumentException: Accessing a field by position is not supported in name-based field mode.',
      ],
    },
    {
      code: 'stream-corrupted',
      title: 'A serializer reads other bytes than it wrote',
      flink: [
        'Serializer consumed more bytes than the record had',
        'Corrupt stream, found tag',
        "Can't get next record for channel",
        'This indicates broken serialization logic',
      ],
      others: ['Channel received an event before completing the current partial record'],
      explanation:
        'The receiving task could not decode a record. A custom serializer is asymmetric, the declared type differs from the real one, or another thread emitted or changed records.',
      remedy:
        "Check that `read` mirrors `write` in custom serializers and that the type information fits the data. Emit only from the task's own thread, and under the checkpoint lock in a legacy source.",
      samples: ['java.io.IOException: Corrupt stream, found tag: 77'],
    },
    {
      code: 'key-type-invalid',
      title: 'This type cannot be a key',
      flink: [
        'cannot be used as key',
        'Specifying keys via field positions is only valid for tuple data types',
        'Cannot reference field by position on',
        'Cannot reference field by field expression on',
        'Invalid POJO field reference',
        'Invalid tuple field reference',

        'Only Tuple DataStreams can be projected',
        'Tuple field expression',
        'Unable to find field "*" in type',
        'This key operation requires a composite type',
      ],
      others: ['is not a tuple or pojo type', 'does not support grouping with KeySelector functions'],
      explanation:
        'Keys need a stable `hashCode()`. Field names work only on POJOs and positions only on tuples, and Flink does not see this type as one.',
      remedy:
        "Use a `KeySelector` that returns a string, number or tuple. Make the class a POJO: public, with a no-argument constructor, accessible fields and `hashCode()`. In Scala, import the Scala API's environment.",
      samples: [
        'org.apache.flink.api.common.InvalidProgramException: This type (GenericType<com.example.Word>) cannot be used as key.',
      ],
    },
    {
      code: 'key-null',
      title: "A record's key is null",
      flink: [
        'Assigned key must not be null',
        'Could not extract key from',
        'occurred while accessing a key field in a POJO',
      ],
      others: ['NullKeyFieldException'],
      explanation: 'The key selector returned null or threw for a record.',
      remedy: 'Filter out records without a key before `keyBy()`, or map null to a default key.',
      samples: ['java.lang.NullPointerException: Assigned key must not be null!'],
    },
    {
      code: 'aggregation-field-invalid',
      title: 'A built-in aggregation cannot use this field',
      flink: ['DataStream cannot be summed because the class'],
      explanation: '`sum()`, `min()` and `max()` need a numeric or comparable field of a tuple or POJO.',
      remedy: 'Name a field of a supported type, or write the aggregation with `reduce()`.',
      samples: [
        'java.lang.RuntimeException: DataStream cannot be summed because the class String does not support the + operator.',
      ],
    },
    {
      code: 'json-record-invalid',
      title: 'A record is not the JSON that the table expects',
      flink: ['Fail to deserialize at field', 'Failed to deserialize JSON'],
      unless: ['formats.csv.', 'CSV row', 'Corrupt '],
      explanation:
        "A message is not valid JSON, or a field does not fit its column's type. Every restart reads it again.",
      remedy:
        "Correct the column types or the producer; for timestamps, check `'json.timestamp-format.standard'`. `'json.ignore-parse-errors' = 'true'` gets past it but drops such data silently, so to keep it read the topic with the `raw` format.",
      samples: [
        "java.io.IOException: Failed to deserialize JSON 'oops'.\nCaused by: org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.JsonParseException: Unrecognized token 'oops'",
        "java.io.IOException: Failed to deserialize JSON '{}'.\nCaused by: org.apache.flink.formats.json.JsonParseException: Fail to deserialize at field: ts.\nCaused by: java.time.format.DateTimeParseException: Text 'x' could not be parsed at index 10",
      ],
    },
    {
      code: 'changelog-json-invalid',
      title: 'A change record does not fit the CDC format',
      flink: [
        'Corrupt Debezium JSON message',
        'Corrupt Canal JSON message',
        'Corrupt Maxwell JSON message',
        'Corrupt Ogg JSON message',
      ],
      others: ["Can't deserialize Debezium Avro message"],
      explanation: 'The message lacks the envelope that the format expects, or a field does not fit its column.',
      remedy:
        "If messages have `schema` and `payload`, set `'debezium-json.schema-include' = 'true'`, and otherwise leave it off. Check the column types, and remove transforms that unwrap the envelope. The format's `ignore-parse-errors` skips such records, losing their changes.",
      samples: [
        'java.io.IOException: Corrupt Debezium JSON message \'{"schema":{}}\'.\nCaused by: java.lang.NullPointerException',
        "java.io.IOException: Corrupt Canal JSON message '{}'.\nCaused by: java.io.IOException: Failed to deserialize JSON '{}'.\nCaused by: org.apache.flink.formats.json.JsonParseException: Fail to deserialize at field: data.",
      ],
    },
    {
      code: 'csv-record-invalid',
      title: 'A line does not fit the CSV schema',
      flink: ['Failed to deserialize CSV row', 'Row length mismatch'],
      others: [
        'CsvParseException',
        'Too many entries: expected at most',
        'Not enough column values',
        'Line could not be parsed',
        'Row too short',
        'Parsing error for column*originated by',
      ],
      explanation:
        'A line has other columns or types than declared, often because it is a header row or uses another delimiter.',
      remedy:
        "Check `'csv.field-delimiter'` and the columns, and remove header rows. `'csv.ignore-parse-errors' = 'true'` skips bad lines and fields, silently.",
      samples: [
        'java.io.IOException: Failed to deserialize CSV row \'id,name\'.\nCaused by: java.lang.NumberFormatException: For input string: "id"',
        "java.io.IOException: Failed to deserialize CSV row 'a'.\nCaused by: java.lang.RuntimeException: Fail to deserialize at field: id.",
      ],
    },
    {
      code: 'json-parse',
      title: 'Text could not be parsed as JSON',
      others: [
        'JsonParseException',
        'MismatchedInputException',
        'JsonSyntaxException',
        'JSONException',
        'JsonEOFException',
        'InvalidFormatException',
        'UnrecognizedPropertyException',
        'JsonMappingException',
        'Unexpected character (*(code',
        "Unrecognized token '*was expecting",
        'Cannot deserialize instance of',
        'Cannot deserialize value of type',
        'not marked as ignorable',
      ],
      rank: 'general',
      flink: ['No content to map due to end-of-input'],
      explanation:
        'The text is empty, is not JSON, or does not fit the target class[[, at `{frame}`]]. If it is a record, every restart reads it again.',
      remedy:
        'Catch the exception in the deserializer or function, and skip the record or send it to a side output. For new fields, turn off `FAIL_ON_UNKNOWN_PROPERTIES` or update the class.',
      samples: ["com.fasterxml.jackson.core.JsonParseException: Unexpected character ('<' (code 60))"],
    },
    {
      code: 'jackson-java-time',
      title: 'Jackson cannot handle a class',
      others: ['Java 8 date/time type*not supported by default', 'InvalidDefinitionException'],
      explanation: 'The `ObjectMapper` has no way to build or write this type.',
      remedy:
        'Register `JavaTimeModule` for `java.time` types, or the Scala module for case classes, and give your own classes a no-argument constructor.',
      samples: [
        'com.fasterxml.jackson.databind.exc.InvalidDefinitionException: Java 8 date/time type `java.time.Instant` not supported by default',
      ],
    },
    {
      code: 'avro-magic-byte',
      title: "A message is not in the schema registry's format",
      others: ['Unknown data format. Magic number does not match', 'Unknown magic byte'],
      explanation:
        "Confluent's format starts with a zero byte and a schema id, and this key or value does not: it is plain Avro, JSON or a string.",
      remedy:
        "Use the format that the producer wrote, such as `avro` in place of `avro-confluent`, and check the key's format apart from the value's. Start after any old messages of another format.",
      samples: ['java.io.IOException: Unknown data format. Magic number does not match'],
    },
    {
      code: 'avro-schema-mismatch',
      title: 'Avro data does not fit the schema',
      others: [
        'AvroTypeException',
        'Malformed data. Length is negative',
        'UnresolvedUnionException',
        'Failed to deserialize Avro record',
        'AvroRuntimeException',
        'Not in union [',
        'Found*, expecting union',
      ],
      explanation:
        "The reader's schema differs from the writer's, or the bytes have a schema registry header that plain Avro does not expect.",
      remedy:
        "Make column names, order, types and nullability (`NOT NULL`) match the writer's schema. For data written through a schema registry, use `avro-confluent` or `ConfluentRegistryAvroDeserializationSchema`.",
      samples: ['org.apache.avro.AvroTypeException: Found string, expecting union'],
    },
    {
      code: 'avro-null',
      title: 'An Avro field is null, and its schema forbids that',
      others: [
        'null of * in field',
        'null value for (non-nullable)',
        'does not accept null values',
        'not set and has no default value',
      ],
      rank: 'decisive',
      explanation: 'Only a union with `null` can hold a missing value.',
      remedy:
        'Fill the field before emitting the record, or declare it as `["null", …]` with a default, or `@Nullable` in a reflected class.',
      samples: ['java.lang.NullPointerException: null of string in field name of com.example.User'],
    },
    {
      code: 'avro-schema-invalid',
      title: 'An Avro schema or class is not valid',
      others: [
        'SchemaParseException',
        'Avro does not support TIMESTAMP',
        'Expecting type to be a PojoTypeInfo',
        "Avro format doesn't support non-string as key type",
        'Avro does not support LOCAL TIMESTAMP',
        'Avro does not support TIME type',
        'Unsupported to derive Schema for type',
        'Invalid default for field',
        'Illegal initial character: ',
      ],
      explanation:
        "A name has a character that Avro forbids, a type has no Avro form, or a generated class does not fit Avro's version.",
      remedy:
        'Use only letters, digits and `_` in names, and a timestamp precision of at most 3. Generate the classes with the Avro version that Flink uses.',
      samples: ['org.apache.avro.SchemaParseException: Illegal character in: order-id'],
    },
    {
      code: 'schema-registry',
      title: 'The schema registry refused a request',
      others: [
        'schemaregistry.client.rest.exceptions.RestClientException',
        'Error retrieving Avro*schema for id',
        'Error registering Avro schema',
        'Schema being registered is incompatible with an earlier schema',
        'Could not find schema with id',
        'Could not register schema in registry',
        'Subject*not found.; error code: 40401',
        'Schema not found; error code',
        'Unauthorized; error code: 401',
      ],
      explanation:
        'The registry could not be reached, does not have the schema or subject, rejected the credentials, or finds the new schema incompatible.',
      remedy:
        "Check the registry's URL and its `basic-auth` options. For an incompatible schema, match the registered one in record name, nullability and defaults (`'avro-confluent.schema'` pins it), or use another subject.",
      samples: [
        'io.confluent.kafka.schemaregistry.client.rest.exceptions.RestClientException: Schema being registered is incompatible with an earlier schema; error code: 409',
      ],
    },
    {
      code: 'protobuf-invalid',
      title: 'A message is not the expected Protobuf',
      others: [
        'InvalidProtocolBufferException',
        'Failed to deserialize PB object',
        'Protocol message contained an invalid tag',
        'Protocol message tag had invalid wire type',
        'While parsing a protocol message, the input ended unexpectedly',
      ],
      explanation:
        "The bytes are of another message type, or have a prefix, such as a schema registry's header or a length.",
      remedy:
        "Check the message class, and strip the prefix or use the registry's deserializer. `'protobuf.ignore-parse-errors'` skips such records, silently.",
      samples: [
        'com.google.protobuf.InvalidProtocolBufferException: Protocol message contained an invalid tag (zero).',
      ],
    },
    {
      code: 'string-too-long',
      title: 'A string is too long for writeUTF',
      others: ['encoded string too long', 'UTFDataFormatException: Encoded string is too long'],
      explanation:
        '`writeUTF` takes 65,535 bytes at most, and a serializer uses it for a longer text, such as a schema or a split.',
      remedy: 'Upgrade the connector or Flink. In a serializer of your own, write the length and then the bytes.',
      samples: ['java.io.UTFDataFormatException: encoded string too long: 70000 bytes'],
    },
    {
      code: 'field-hidden',
      title: 'A class declares a field that its parent has too',
      flink: ['is already contained in the hierarchy of the'],
      explanation: "Flink's POJO serializer needs unique field names along the class hierarchy.",
      remedy: 'Remove or rename the field in the subclass.',
      samples: [
        'java.lang.RuntimeException: The field private long com.example.Base.id is already contained in the hierarchy of the class com.example.Base.',
      ],
    },
    {
      code: 'avro-generic-record',
      title: "Avro's generic records have no type information",
      others: ['KryoException', 'NotSerializableException: org.apache.avro.Schema'],
      within: ['org.apache.avro.Schema$', 'avro.generic.GenericData$Record', 'avro.generic.GenericData$Array'],
      unless: ['Encountered unregistered class ID', 'ClassNotFoundException', 'No space left'],
      rank: 'decisive',
      explanation:
        'A `GenericRecord` or its `Schema` fell back to Kryo or Java serialization, which cannot handle them.',
      remedy:
        'Add `flink-avro`, and declare the stream with `.returns(new GenericRecordAvroTypeInfo(schema))`. Keep a schema in a function as its JSON string, and parse it in `open()`.',
      samples: [
        'com.esotericsoftware.kryo.KryoException: java.lang.UnsupportedOperationException\nSerialization trace:\nreserved (org.apache.avro.Schema$Field)',
      ],
    },
    {
      code: 'avro-logical-type',
      title: "Avro has no conversion for a value's class",
      others: [
        'cannot be cast to java.nio.ByteBuffer',
        'cannot be cast to class java.nio.ByteBuffer',
        'org.joda.time.DateTime cannot be cast',
        'No recommended schema for decimal',
        'Could not access the MODEL$ field',
        'AvroRuntimeException: Unknown datum type',
        'Unknown datum type',
      ],
      explanation:
        'The record holds a date, decimal or other logical type, and its classes were generated by another Avro version than the one that runs, or without conversions.',
      remedy:
        'Generate the classes with the Avro version of `flink-avro`, with `enableDecimalLogicalType`. In a generic record, put the underlying `long` or `ByteBuffer`.',
      samples: ['org.apache.avro.AvroRuntimeException: Unknown datum type java.time.Instant: 2024-03-04T09:00:00Z'],
    },
    {
      code: 'avro-class-not-generated',
      title: 'A class was not generated by Avro',
      others: ['Not a Specific class'],
      explanation: "Avro's specific reader takes the schema from a generated class, and this class has none.",
      remedy:
        'Generate the class from the schema with the Avro Maven plugin, or read `GenericRecord`s with `forGeneric(schema)`.',
      samples: ['org.apache.avro.AvroRuntimeException: Not a Specific class: class com.example.Order'],
    },
    {
      code: 'avro-schema-missing',
      title: 'Avro needs the schema of a generic record',
      others: [
        'Schema must be set when using Generic Record',
        'For GenericData.Record use constructor with explicit schema',
        'Please use AvroParquetReaders.for',
      ],
      explanation:
        "A generic record's class does not tell its schema, and a generated class needs the reader for specific records.",
      remedy:
        'Pass the schema with `forGeneric(schema)` or `setSchema()`, or use `forSpecific` with the generated class.',
      samples: ['java.lang.IllegalStateException: Schema must be set when using Generic Record'],
    },
    {
      code: 'kryo-class-missing',
      title: "Kryo cannot find a record's class",
      others: ['KryoException: Unable to find class'],
      explanation:
        'The class is not in the job jar, was renamed since the state was saved, or is a lambda or a generated class. If the name is garbled, the bytes are corrupt, as when threads share a record.',
      remedy:
        'Bring the class back under its old name, and keep lambdas and proxies out of records and state. Better, make the type a POJO.',
      samples: ['com.esotericsoftware.kryo.KryoException: Unable to find class: com.example.Order'],
    },
    {
      code: 'json-options-conflict',
      title: 'The JSON format cannot do this',
      flink: [
        'failOnMissingField and ignoreParseErrors are both true',
        "JSON format doesn't support non-string as key type of map",
      ],
      others: ["fail-on-missing-field and ignore-parse-errors shouldn't both be true"],
      explanation: 'It either fails on a missing field or ignores errors, and its maps have only string keys.',
      remedy: 'Keep one of the two options, and declare maps as `MAP<STRING, …>`.',
      samples: [
        "org.apache.flink.table.api.ValidationException: fail-on-missing-field and ignore-parse-errors shouldn't both be true.",
      ],
    },
    {
      code: 'raw-format-size',
      title: 'The raw format got bytes of another size',
      flink: ['Size of data received for deserializing*type is not'],
      explanation: 'For a number, `raw` expects its binary form and not text.',
      remedy: 'Declare the column as `STRING` or `BYTES`, and `CAST` it in the query.',
      samples: [
        'org.apache.flink.formats.raw.DeserializationException: Size of data received for deserializing INT type is not 4.',
      ],
    },
    {
      code: 'deserializer-needs-collector',
      title: 'A connector calls a format in the old way',
      flink: ['Please invoke DeserializationSchema#deserialize(byte[], Collector'],
      explanation:
        'Changelog formats make several rows of one message, and the connector or wrapper asks for a single one.',
      remedy: 'Upgrade the connector. In a schema of your own, call `deserialize(bytes, collector)`.',
      samples: [
        'java.lang.RuntimeException: Please invoke DeserializationSchema#deserialize(byte[], Collector<RowData>) instead.',
      ],
    },
    {
      code: 'avro-subject-missing',
      title: 'The Avro format does not know its subject',
      others: ['subject is required for serialization'],
      explanation: "Only the Kafka connectors derive the registry's subject from the topic.",
      remedy: "Set the format's `subject` option, such as `'avro-confluent.subject' = 'orders-value'`.",
      samples: [
        'org.apache.flink.table.api.ValidationException: Option avro-confluent.subject is required for serialization',
      ],
    },
    {
      code: 'csv-option-invalid',
      title: 'A CSV option takes one character',
      others: ['must be a string with single character'],
      explanation: 'The format has no delimiters or quotes of several characters.',
      remedy:
        "Give one character, such as `'\\t'` or `U&'\\0001'`. For a longer delimiter, read with the `raw` format and split with `SPLIT_INDEX`.",
      samples: [
        "org.apache.flink.table.api.ValidationException: Option 'csv.field-delimiter' must be a string with single character, but was: ||",
      ],
    },
    {
      code: 'record-class-unsupported',
      title: 'A Java record cannot be serialized',
      others: ["can't get field offset on a record class", 'final field has no write access'],
      explanation: 'Kryo and older POJO serializers set fields by reflection, which a record does not allow.',
      remedy: 'Make the record public and use Flink 1.19 or later, which takes it as a POJO, or use a plain class.',
      samples: [
        "java.lang.UnsupportedOperationException: can't get field offset on a record class: private final int com.example.Order.id",
      ],
    },
    {
      code: 'kryo-unregistered',
      title: 'Kryo accepts only registered classes',
      others: ['Class is not registered: '],
      explanation: 'Registration is required, and this class, often a collection inside the record, has none.',
      remedy: "Register it with the environment's serialization settings, or stop requiring registration.",
      samples: ['java.lang.IllegalArgumentException: Class is not registered: java.util.ArrayList'],
    },
  ],
};
