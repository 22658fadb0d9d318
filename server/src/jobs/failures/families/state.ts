import type { Family } from '../known-failure';

export const STATE: Family = {
  name: 'State and savepoints',
  blamesJob: true,
  failures: [
    {
      code: 'savepoint-operator-missing',
      title: 'The savepoint has state for an operator that the job lacks',
      flink: [
        'Cannot map checkpoint/savepoint state for operator {id} to the new program',
        'There is no operator for the state {id}',
      ],
      explanation:
        'State is matched to operators by uid, and no operator has the id `{id|of this state}`. A uid was changed or an operator removed; without uids, as in SQL, any change to the job graph changes the ids.',
      remedy:
        'Give the operator its old `uid()` again[[, or `setUidHash("{id}")`]], which keeps its state. Only if that state is no longer needed, restore with `--allowNonRestoredState` (`execution.state-recovery.ignore-unclaimed-state`): it discards the state for good. A job recovered from HA data must be redeployed from a savepoint for that to apply.',
      samples: [
        'java.lang.IllegalStateException: Failed to rollback to checkpoint/savepoint s3://b/savepoint-1. Cannot map checkpoint/savepoint state for operator 0a448493b4782967b150582570326227 to the new program, because the operator is not available in the new program.',
      ],
    },
    {
      code: 'savepoint-max-parallelism',
      title: "The maximum parallelism differs from the savepoint's",
      flink: [
        'Max parallelism mismatch between checkpoint/savepoint state and new program*with max parallelism {old} to new program',
        'The maximum parallelism ({old}) with which the latest checkpoint',
      ],
      explanation: 'Keyed state is split into a fixed number of key groups, which cannot change on restore.',
      remedy:
        'Set `pipeline.max-parallelism` or `setMaxParallelism()` back to {old|the old value}. To change it, rewrite the savepoint with the State Processor API; starting without the savepoint loses the state.',
      samples: [
        'java.lang.IllegalStateException: Max parallelism mismatch between checkpoint/savepoint state and new program. Cannot map operator 0a44 with max parallelism 128 to new program with max parallelism 720.',
      ],
    },
    {
      code: 'savepoint-not-found',
      title: 'The savepoint or checkpoint is not at that path',
      flink: ['Cannot find checkpoint or savepoint file/directory', 'Cannot find meta data file'],
      explanation:
        'The path does not hold a complete snapshot as the JobManager sees it. Checkpoints are deleted when newer ones complete, and on cancellation unless they are retained.',
      remedy:
        'Give the `savepoint-…` or `chk-N` folder that contains `_metadata`, on storage that the cluster can read. Keep checkpoints by setting `execution.checkpointing.externalized-checkpoint-retention` to `RETAIN_ON_CANCELLATION`.',
      samples: [
        "java.io.FileNotFoundException: Cannot find meta data file '_metadata' in directory 's3://b/checkpoints/5f0c'. Please try to load the checkpoint/savepoint directly from the metadata file instead of the directory.",
      ],
    },
    {
      code: 'savepoint-target-exists',
      title: "The checkpoint's folder already has metadata",
      others: ['_metadata already exists', "_metadata' already exists", 'FileAlreadyExistsException*_metadata'],
      explanation:
        'A job with a fixed id, as in application mode, started again without its high availability data and reuses checkpoint numbers.',
      remedy:
        'Give each deployment its own `execution.checkpointing.dir` or cluster id, and restore from the last checkpoint explicitly.',
      samples: ['java.io.IOException: Target file s3://b/cp/000/chk-1/_metadata already exists.'],
    },
    {
      code: 'state-file-missing',
      title: 'A file of the checkpoint is missing',
      others: ['FileNotFoundException', 'NoSuchFileException', 'NoSuchKey', 'The specified key does not exist'],
      within: [
        'Could not restore keyed state backend',
        'Could not restore operator state backend',
        'BackendBuildingException',
        'RocksDBStateDownloader',
      ],
      explanation:
        'The checkpoint refers to a file that this TaskManager cannot find. It was written to a local disk, or a lifecycle rule or clean-up removed it; incremental checkpoints use old files in `shared/`, even those of earlier jobs.',
      remedy:
        'Bring the file back, or restore from an older savepoint. Keep `execution.checkpointing.dir` on shared storage such as S3 or HDFS, with no expiry by age.',
      samples: [
        'org.apache.flink.runtime.state.BackendBuildingException: Caught unexpected exception.\nCaused by: java.io.FileNotFoundException: /tmp/checkpoints/5f0c/shared/91ab (No such file or directory)',
      ],
    },
    {
      code: 'state-serializer-incompatible',
      title: 'The type of a state has changed',
      flink: [
        'The new namespace serializer',
        'The new state typeSerializer for operator state must not be incompatible',
        'StateMigrationException',
        'must not be incompatible with the old state serializer',
        'must be compatible with the previous key serializer',
        'Tried to initialize restored TimerService with new',
        'Tried to restore timers for the same service with different',
      ],
      others: [
        'Unable to restore keyed state*previous serializer',
        'State migration is currently not supported',
        'The new state serializer cannot be incompatible',
        'The new key serializer must be compatible',
      ],
      explanation:
        "The saved state cannot be read with the new job's serializer. Only POJO and Avro values can evolve; keys, Kryo types, a changed SQL query, another version of a connector, and turning TTL on or off in most releases cannot.",
      remedy:
        'Go back to the old type, query or connector version, or add a state under a new name and migrate into it, or convert the savepoint with the State Processor API. A new uid or a start without the savepoint also works, but loses that state.',
      samples: [
        'org.apache.flink.util.StateMigrationException: The new state serializer (RowDataSerializer@1) must not be incompatible with the old state serializer (RowDataSerializer@2).',
      ],
    },
    {
      code: 'state-backend-changed',
      title: 'The checkpoint is from another state backend',
      flink: ['Unexpected state handle type'],
      explanation: "Checkpoints and native savepoints are in the backend's own format.",
      remedy: 'Restore with the old `state.backend.type`, take a canonical savepoint, and switch backends from that.',
      samples: [
        'java.lang.IllegalStateException: Unexpected state handle type, expected: class KeyGroupsStateHandle, but found: class IncrementalRemoteKeyedStateHandle',
      ],
    },
    {
      code: 'state-name-reused',
      title: 'Two states of one operator have the same name',
      flink: [
        'Incompatible key/value state types',
        'Incompatible key/value state types. Was',
        'Incompatible state assignment modes',
        'State name corrupt detected',
      ],
      explanation: 'A state is known by its name, and this name is used, or was saved, with another kind of state.',
      remedy:
        'Give each descriptor a name of its own. After changing the kind of a state, use a new name and keep the old descriptor to migrate from.',
      samples: [
        'java.lang.IllegalStateException: Incompatible key/value state types. Was [VALUE], registered with [LIST].',
      ],
    },
    {
      code: 'state-backend-unknown',
      title: 'The state backend cannot be loaded',
      flink: [
        'Cannot find configured state backend factory class',
        'is not a valid state backend factory',
        'Cannot find configured state backend factory',
      ],
      rank: 'decisive',
      others: ['Cannot find configured checkpoint storage factory'],
      explanation:
        "The backend's name is misspelt or was removed in this release, or its jar is not on the class path.",
      remedy:
        'Set `state.backend.type` to `hashmap` or `rocksdb`. In an IDE, add the `flink-statebackend-rocksdb` dependency.',
      samples: [
        'org.apache.flink.util.DynamicCodeLoadingException: Cannot find configured state backend factory class: rocks',
      ],
    },
    {
      code: 'savepoint-unreadable',
      title: "The savepoint's metadata cannot be read",
      flink: ['Unexpected magic number. This can have multiple reasons', 'Unrecognized checkpoint version number'],
      explanation: "The file is not a snapshot's `_metadata`, is damaged, or was written by a newer Flink.",
      remedy: "Point to the snapshot's folder, restore with the same or a newer Flink, or use an earlier snapshot.",
      samples: [
        'java.io.IOException: Unexpected magic number. This can have multiple reasons: (1) You are trying to load a Flink 1.0 savepoint',
      ],
    },
    {
      code: 'checkpoint-restore-refused',
      title: 'The job cannot be changed this way on restore',
      flink: ['which contain mixed operator finished state', 'Illegal JobGraph modification'],
      explanation: 'The checkpoint has finished operators or in-flight data, which tie it to the old job graph.',
      remedy: 'Run the old job, take a savepoint, and start the changed job from that.',
      samples: [
        'org.apache.flink.util.FlinkRuntimeException: Can not restore vertex 1 which contain mixed operator finished state',
      ],
    },
    {
      code: 'file-sink-restore',
      title: 'The file sink cannot resume its in-progress file',
      flink: [
        'Missing data in tmp file',
        'Cannot clean commit: Staging file does not exist',
        'Cannot clean commit: File has trailing junk data',
        'Problem while truncating file',
        'Could not find a public truncate method on the Hadoop File System',
      ],
      others: ['Truncation is not available in hadoop version'],
      explanation:
        'The file in the restored state was committed, truncated or deleted since, as after a restore from an older checkpoint.',
      remedy:
        'Restore from the latest checkpoint, and let nothing clean up hidden `.inprogress` files. Otherwise give the sink a new uid, which leaves those files uncommitted.',
      samples: ['java.io.IOException: Missing data in tmp file: hdfs://nn/out/.part-0-1.inprogress.1'],
    },
    {
      code: 'state-key-unstable',
      title: "A key's hash is not stable",
      others: [
        'Key group*is not in KeyGroupRange',
        'KeyGroupRange*does not contain key group',
        'Key group index out of range of key group range',
        'key group from*does not contain',
      ],
      flink: ['Key Group*does not belong to the local range'],
      explanation:
        'A record reached a subtask that does not own its key. The key selector is not deterministic, the key was changed afterwards, or its `hashCode()` differs between JVMs, as that of enums and arrays does.',
      remedy:
        'Key by an immutable value with a stable `hashCode()`, such as a string or number. Compute random or time-based keys in a `map` before `keyBy`, and check any `reinterpretAsKeyedStream`.',
      samples: [
        'java.lang.IllegalArgumentException: Key group 91 is not in KeyGroupRange{startKeyGroup=0, endKeyGroup=63}.',
      ],
    },
    {
      code: 'keyed-state-without-key',
      title: 'Keyed state or timers are used without a key',
      flink: [
        "can only be used on a 'keyed stream'",
        'No key set. This method should not be called outside of a keyed context',
        'Setting timers is only supported on a keyed streams',
        'Timers can only be used on keyed operators',
        'The keyed state backend has not been set',
        "can only be used on a 'keyed stream'",
      ],
      explanation: 'Keyed state and timers exist only after `keyBy()`, and only while a record or timer is processed.',
      remedy:
        'Put `keyBy()` directly before this operator. In `open()` only create the state; read and write it in `processElement` or `onTimer`. Without a key, use operator or broadcast state.',
      samples: [
        "java.lang.NullPointerException: Keyed state can only be used on a 'keyed stream', i.e., after a 'keyBy()' operation.",
        "java.lang.NullPointerException: Keyed state 'count' with type VALUE can only be used on a 'keyed stream', i.e., after a 'keyBy()' operation.",
      ],
    },
    {
      code: 'state-null-value',
      title: 'A null was put into state',
      flink: ['You cannot add null to a ListState'],
      explanation: 'List state, and the keys of map state in RocksDB, cannot hold null.',
      remedy: 'Check for null before adding the value, or call `clear()` to remove a state.',
      samples: ['java.lang.NullPointerException: You cannot add null to a ListState.'],
    },
    {
      code: 'broadcast-state-unknown',
      title: 'A broadcast state was not registered',
      flink: ['The requested state does not exist. Check for typos in your state descriptor'],
      explanation: 'The function asks for a state with another descriptor than those given to `broadcast()`.',
      remedy: 'Pass the same descriptor, with the same name, to `broadcast()` and `getBroadcastState()`.',
      samples: [
        'java.lang.IllegalArgumentException: The requested state does not exist. Check for typos in your state descriptor, or specify the state descriptor in the datastream.broadcast(...) call if you forgot to register it.',
      ],
    },
    {
      code: 'uid-duplicate',
      title: 'Two operators have the same uid',
      flink: ['Hash collision on user-specified ID'],
      explanation: 'Operator uids must be unique within a job.',
      remedy:
        'Give each its own `uid()`. Where a connector sets uids, give each of its sinks a different uid prefix or suffix.',
      samples: [
        'java.lang.IllegalArgumentException: Hash collision on user-specified ID "writer". Most likely cause is a non-unique ID.',
      ],
    },
    {
      code: 'uid-missing',
      title: 'An operator has no uid',
      flink: [
        'Auto generated UIDs have been disabled',
        'requires to set a uid since its customized topology has set uid',
      ],
      explanation: 'The job or the sink requires explicit uids, so that state can be restored after changes.',
      remedy: 'Call `uid()` on the operator that the message names. For SQL, leave `pipeline.auto-generate-uids` on.',
      samples: [
        'java.lang.IllegalStateException: Auto generated UIDs have been disabled but no UID or hash has been assigned to operator Map',
      ],
    },
    {
      code: 'rocksdb-native-library',
      title: "RocksDB's native library cannot be loaded",
      flink: ['Could not load the native RocksDB library'],
      others: [
        'UnsatisfiedLinkError*librocksdbjni',
        'UnsatisfiedLinkError*org.rocksdb',
        'librocksdbjni*Error loading shared library',
      ],
      explanation:
        'The library is unpacked into the temporary folder and loaded from there. That fails on a `noexec` or full disk, on Alpine, and on a CPU that this release does not support.',
      remedy:
        'Point `io.tmp.dirs` at a writable folder that allows execution, and use an image with glibc. On ARM, upgrade Flink. Mark `flink-statebackend-rocksdb` as `provided`.',
      samples: [
        'java.lang.UnsatisfiedLinkError: /tmp/rocksdb-lib-1/librocksdbjni-linux64.so: Error loading shared library libstdc++.so.6',
      ],
    },
    {
      code: 'rocksdb-error',
      title: 'RocksDB failed',
      others: ['RocksDBException', 'block checksum mismatch'],
      rank: 'general',
      explanation: "RocksDB could not read or write its files on the TaskManager's local disk.",
      remedy:
        "Check that disk's space and health, and that nothing cleans `state.backend.rocksdb.localdir` or `io.tmp.dirs`. On Windows, make that path short and plain ASCII. After corruption, restore from an earlier checkpoint or savepoint.",
      samples: ['org.rocksdb.RocksDBException: block checksum mismatch'],
    },
    {
      code: 'state-bytes-unreadable',
      title: 'Stored state cannot be deserialized',
      others: ['EOFException', 'KryoException', 'IndexOutOfBoundsException', 'NegativeArraySizeException'],
      within: [
        'Error while retrieving data from RocksDB',
        'Error while deserializing the user',
        'Unexpected list element deserialization failure',
        'Failed when trying to restore heap backend',
        'Failed when trying to restore operator state backend',
      ],
      explanation:
        'The bytes in state do not fit the serializer that reads them. The class of a Kryo or custom type changed, or the order of Kryo registrations did.',
      remedy:
        'Deploy the old classes again, and migrate with the State Processor API to POJO or Avro types, which can evolve. Starting without the savepoint works too, but loses the state.',
      samples: [
        'org.apache.flink.util.FlinkRuntimeException: Error while retrieving data from RocksDB.\nCaused by: java.io.EOFException',
      ],
    },
    {
      code: 'state-restore-failed',
      title: 'State could not be restored',
      flink: [
        'Could not restore *keyed state backend',
        'Could not restore *operator state backend',
        'Exception while creating StreamOperatorStateContext',
        'Failed to rollback to checkpoint/savepoint',
        'BackendBuildingException',
      ],
      rank: 'fallback',
      others: ['Could not initialize keyed state backend', 'Could not initialize operator state backend'],
      explanation: 'A task failed while it loaded its state.',
      remedy:
        "{innermost} Check that the snapshot's files can be read, and that state types and connector versions match those that wrote it; otherwise use an earlier savepoint.",
      samples: ['java.lang.Exception: Exception while creating StreamOperatorStateContext.'],
    },
    {
      code: 'connector-state-version',
      title: 'The state is from another version of the connector',
      flink: [
        'The bytes are serialized with version*while this deserializer only supports',
        'Unrecognized version or corrupt state',
      ],
      explanation:
        'The source or sink cannot read state that another of its releases wrote, as after a downgrade or a skipped upgrade step.',
      remedy:
        'Restore with the connector version that wrote it, and follow its upgrade notes. Otherwise give it a new uid and restore with `--allowNonRestoredState`, which loses its position, so set the start offsets yourself.',
      samples: [
        'java.io.IOException: The bytes are serialized with version 3, while this deserializer only supports version up to 2',
      ],
    },
    {
      code: 'state-access-failed',
      title: 'Keyed state could not be read or written',
      flink: [
        'Error while getting state',
        'Error while adding data to RocksDB',
        'Error while retrieving data from RocksDB',
        'Error while deserializing the user',
      ],
      rank: 'fallback',
      explanation: "The state's serializer failed on a value, or the state is used where it may not be. {innermost}",
      remedy:
        'Check that keys and values have the declared types and no nulls that their serializer rejects, and that the types have not changed since the savepoint. Create state in `open()`, after a `keyBy()`.',
      samples: ['java.lang.RuntimeException: Error while getting state'],
    },
    {
      code: 'state-backend-feature',
      title: 'The state backend lacks this feature',
      flink: [
        'does not support enforcing a full snapshot',
        'Configured state backend*does not support*savepoints',
        "Current State Backend doesn't support async access",
        'we can not enforce taking a full checkpoint',
      ],
      explanation:
        'Restoring without claiming needs a full first checkpoint, and native savepoints and async state each need a backend that has them.',
      remedy:
        "Restore with `execution.state-recovery.claim-mode` at `CLAIM`, which hands the snapshot's files over to the job. Otherwise take a canonical savepoint, or use `forst` for async state.",
      samples: [
        'java.lang.IllegalStateException: Configured state backend (Custom) does not support enforcing a full snapshot.',
      ],
    },
    {
      code: 'state-too-old',
      title: 'The savepoint is too old for this release',
      flink: [
        'please migrate using Flink 1.16',
        'of InternalTimersSnapshotReader is no longer',
        'Could not find class*SerializerConfigSnapshot',
      ],
      others: ['Savepoint format version*is no longer supported'],
      explanation: 'Flink 1.17 dropped the serializer formats of Flink 1.7 and earlier.',
      remedy: 'Restore it on Flink 1.16, take a new savepoint there, and upgrade from that.',
      samples: ['java.lang.IllegalStateException: Unsupported readVersion [5], please migrate using Flink 1.16'],
    },
    {
      code: 'state-class-missing',
      title: 'Saved state needs a class that the job no longer has',
      flink: ["Could not find class '{name}' in classpath"],
      others: ['ClassNotFoundException: {name}'],
      within: [
        'TypeSerializerSnapshotSerializationUtil',
        'KeyedBackendSerializationProxy',
        'OperatorBackendSerializationProxy',
      ],
      rank: 'decisive',
      explanation:
        'The savepoint names the classes of its types and serializers, and `{name|one of them}` was renamed, moved or removed since.',
      remedy:
        'Put the class back under its old name, or use the connector version that wrote the state. To be rid of it, rewrite the savepoint with the State Processor API; a new uid works too, but loses that state.',
      samples: [
        "java.io.IOException: Could not find class 'com.example.Order' in classpath.\n\tat org.apache.flink.runtime.state.KeyedBackendSerializationProxy.read(KeyedBackendSerializationProxy.java:93)",
      ],
    },
    {
      code: 'state-heap-map-full',
      title: 'Heap state has too many entries',
      flink: ['Maximum capacity of CopyOnWriteStateMap is reached'],
      explanation: 'One key group holds about a billion entries.',
      remedy: 'Give the state a TTL, and keep it in RocksDB (`state.backend.type`).',
      samples: ['java.lang.IllegalStateException: Maximum capacity of CopyOnWriteStateMap is reached'],
    },
    {
      code: 'rocksdb-path-too-long',
      title: "RocksDB's folder has too long a path",
      others: [
        'is longer than the directory path length limit for Windows',
        'RocksDBException*Failed to create a NewWriteableFile',
        'RocksDBException*Failed to create a directory',
      ],
      explanation:
        "The folder's name has the job's and the operator's ids, and passes Windows' limit of 260 characters, or its parent cannot be written.",
      remedy: 'Point `state.backend.rocksdb.localdir` or `io.tmp.dirs` at a short, writable path such as `C:\\t`.',
      samples: [
        'java.io.IOException: The directory path length (275) is longer than the directory path length limit for Windows (247)',
      ],
    },
    {
      code: 'rocksdb-no-directory',
      title: 'RocksDB has no local folder',
      others: [
        'No local storage directories available',
        'Could not create RocksDB data directory',
        'Relative paths are not supported',
      ],
      within: ['rocksdb'],
      explanation: "Its working files need a writable, absolute path on each TaskManager's own disk.",
      remedy:
        'Correct `state.backend.rocksdb.localdir`, or remove it to use `io.tmp.dirs`. Checkpoints have their own setting, `execution.checkpointing.dir`.',
      samples: [
        "java.io.IOException: No local storage directories available. Local DB files directory '/data/rocksdb' does not exist and cannot be created.",
      ],
    },
    {
      code: 'state-ttl-invalid',
      title: "The state's TTL is not valid",
      flink: [
        'TTL is expected to be positive',
        'Queryable state is currently not supported with TTL',
        'Difference between minTime',
      ],
      explanation:
        'A TTL must be above zero, and does not go with queryable state. The old retention setting needs five minutes between its two times.',
      remedy: 'Give a positive duration; in SQL, set only `table.exec.state.ttl`.',
      samples: ['java.lang.IllegalArgumentException: TTL is expected to be positive.'],
    },
    {
      code: 'queryable-state',
      title: 'Queryable state is off or not reachable',
      others: [
        'UnknownKvStateLocation',
        'UnknownKeyOrNamespaceException',
        'Queryable State Server : No state',
        'Could not contact the state location oracle',
        'Could not retrieve location of state=',
      ],
      explanation: 'The client found no such job, state name or key, or the feature is not installed.',
      remedy:
        "Copy `flink-queryable-state-runtime` into `lib/`, turn on `queryable-state.enable`, and query the proxy's port with the running job's id and the same key type.",
      samples: [
        'org.apache.flink.queryablestate.exceptions.UnknownKvStateLocation: Queryable State Server : No state for the specified key/namespace.',
      ],
    },
    {
      code: 'savepoint-uid-unknown',
      title: 'The savepoint has no operator with this uid',
      others: ['Savepoint does not contain state with operator uid', 'The savepoint already contains uid'],
      explanation: 'The State Processor API finds an operator by its uid, and a job without uids has only hashes.',
      remedy:
        "Use the job's `uid()`, or `OperatorIdentifier.forUidHash` with the operator id from the web UI. To replace an operator's state, call `removeOperator` first.",
      samples: ['java.io.IOException: Savepoint does not contain state with operator uid orders'],
    },
    {
      code: 'state-ttl-filter',
      title: "RocksDB's TTL filter cannot read list state",
      flink: ['classLoader cannot be null'],
      others: ['Failed to deserialize list element for TTL compaction filter'],
      rank: 'decisive',
      explanation:
        "The compaction filter reads list elements on a thread of RocksDB's, which in older releases has no class loader for Kryo types.",
      remedy:
        'Upgrade Flink, or give the elements a type without Kryo. `disableCleanupInBackground()` on the TTL avoids the filter, and leaves expired entries on disk for longer.',
      samples: [
        'java.lang.RuntimeException: Cannot instantiate class.\nCaused by: java.lang.IllegalArgumentException: classLoader cannot be null.',
      ],
    },
    {
      code: 'state-handle-shared',
      title: 'A shared state file was registered twice or is gone',
      flink: ['Attempt to reference unknown state', 'StateObjects underlying same key should be equal'],
      explanation:
        "The JobManager's record of incremental checkpoint files is out of step, which some releases cause with concurrent or aborted checkpoints.",
      remedy: 'Upgrade to the latest patch release, allow one checkpoint at a time, and restore from a savepoint.',
      samples: ['java.lang.IllegalStateException: Attempt to reference unknown state: 7c1d20aa-000012.sst'],
    },
  ],
};
