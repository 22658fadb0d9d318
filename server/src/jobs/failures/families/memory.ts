import type { Family } from '../known-failure';

export const MEMORY: Family = {
  name: 'Memory',
  failures: [
    {
      code: 'heap-space',
      title: 'The Java heap is full',
      others: ['OutOfMemoryError: Java heap space', 'GC overhead limit exceeded', 'Java heap space'],
      explanation:
        'The {process|process} ran out of heap[[, of which it has {heap}]]. Usual causes are state on the heap that keeps growing, large windows, batches or caches, and a heap that is too small for its slots.',
      remedy: (_, { process }) =>
        process === 'JobManager'
          ? 'Raise `jobmanager.memory.process.size` or `jobmanager.memory.heap.size`. Keep checkpoints out of its heap with `execution.checkpointing.dir`, and look for a source with very many splits.'
          : process === 'client'
            ? 'Give the client more heap with `-Xmx` in `env.java.opts.client`, and do not load or collect large data in `main()`.'
            : 'Raise `taskmanager.memory.process.size` or `taskmanager.memory.task.heap.size`. ' +
              (process === 'TaskManager' ? '' : 'If it was the JobManager, raise `jobmanager.memory.process.size`. ') +
              'Give large state a TTL, and keep it in RocksDB with `state.backend.type`. Make batches and fetch sizes smaller. If it happens again, add `-XX:+HeapDumpOnOutOfMemoryError` to `env.java.opts.all` and look for the leak.',
      samples: [
        'java.lang.OutOfMemoryError: Java heap space',
        'java.lang.OutOfMemoryError: GC overhead limit exceeded',
        'java.sql.SQLException: Java heap space',
      ],
    },
    {
      code: 'metaspace',
      title: "The JVM's metaspace is full",
      flink: ['The metaspace out-of-memory error has occurred'],
      others: ['OutOfMemoryError: Metaspace', 'OutOfMemoryError: Compressed class space'],
      explanation:
        'There is no room to load more classes. If it happens after several submissions or restarts, a class loader leak keeps the classes of old jobs alive, typically through a JDBC driver or threads that were never stopped.',
      remedy:
        'Raise `{processKey}.memory.jvm-metaspace.size`, and the process size with it. Against a leak that only buys time: put JDBC drivers and the leaking library into `lib/` and not the job jar, stop thread pools in `close()`, or run each job in application mode.',
      samples: ['java.lang.OutOfMemoryError: Metaspace'],
    },
    {
      code: 'direct-memory',
      title: 'Direct memory is used up',
      flink: ['The direct out-of-memory error has occurred'],
      others: [
        'OutOfMemoryError: Direct buffer memory',
        'bytes of direct buffer memory',
        'OutOfDirectMemoryError',
        ': Direct buffer memory',
        'bytes of direct memory (used:',
      ],
      explanation:
        'Connectors such as Kafka, Pulsar and Elasticsearch allocate direct buffers, and Flink reserves no off-heap memory for tasks by default.',
      remedy: (_, { process }) =>
        process === 'JobManager'
          ? 'Raise `jobmanager.memory.off-heap.size`, and the process size with it.'
          : "Raise `taskmanager.memory.task.off-heap.size`, and the process size with it; if Flink's own network code threw it, raise `taskmanager.memory.framework.off-heap.size`, and on the JobManager `jobmanager.memory.off-heap.size`. If it only comes after restarts, a client is not closed in `close()`.",
      samples: [
        'java.lang.OutOfMemoryError: Direct buffer memory',
        'java.lang.OutOfMemoryError: Cannot reserve 4194304 bytes of direct buffer memory (allocated: 205520896, limit: 207618048)',
      ],
    },
    {
      code: 'network-memory-not-allocated',
      title: 'The network buffers do not fit into direct memory',
      flink: ['Could not allocate enough memory segments for NetworkBufferPool'],
      rank: 'decisive',
      explanation: 'A TaskManager allocates all of them when it starts, and the JVM or the machine gave less.',
      remedy:
        'Remove any `-XX:MaxDirectMemorySize` of your own, and lower `taskmanager.memory.network.max` or give the machine more memory.',
      samples: [
        'java.lang.OutOfMemoryError: Could not allocate enough memory segments for NetworkBufferPool (required (MB): 64)',
      ],
    },
    {
      code: 'native-threads',
      title: 'No more threads can be started',
      others: ['unable to create new native thread', 'unable to create native thread'],
      explanation:
        'The process reached its limit of threads or has no memory left for their stacks. Usually a client or thread pool is created for each record or restart and never closed.',
      remedy:
        "Take a thread dump to see which threads pile up; create clients once in `open()` and close them in `close()`. If the number is legitimate, raise `ulimit -u` or the container's PID limit.",
      samples: [
        'java.lang.OutOfMemoryError: unable to create native thread: possibly out of memory or process/resource limits reached',
      ],
    },
    {
      code: 'array-too-large',
      title: 'One value is larger than a Java array can be',
      flink: ['Serialization failed because the record length would exceed 2GB'],
      others: [
        'Requested array size exceeds VM limit',
        'OutOfMemoryError: Required array',
        'NegativeArraySizeException: -2147483648',
      ],
      explanation:
        'A single record or state value grew to about 2 GB, or corrupt bytes were read as a length. More heap does not help.',
      remedy:
        'Split the value: use `MapState` in place of one large `ValueState` or `ListState`, and aggregate windows incrementally. If it happened on restore, check that the serializer did not change.',
      samples: ['java.lang.OutOfMemoryError: Requested array size exceeds VM limit'],
    },
    {
      code: 'native-memory',
      title: 'The machine has no memory for the JVM',
      others: [
        'There is insufficient memory for the Java Runtime Environment',
        'Could not reserve enough space for*object heap',
        "error='Cannot allocate memory'",
        'Native memory allocation (m',
        'std::bad_alloc',
        'error=12, Cannot allocate memory',
      ],
      announced: true,
      explanation:
        'The operating system refused the JVM memory, as the machine or container has less free than the process is configured to use.',
      remedy:
        'Lower `taskmanager.memory.process.size` or `jobmanager.memory.process.size`, run fewer processes on the machine, or add memory.',
      samples: ['# There is insufficient memory for the Java Runtime Environment to continue.'],
    },
    {
      code: 'out-of-memory',
      title: 'The JVM ran out of memory',
      others: ['OutOfMemoryError'],
      rank: 'general',
      explanation: 'The {process|JVM} could not allocate memory. The first frames show what asked for it.',
      remedy:
        'Raise `{processKey}.memory.process.size`, and look for a record, batch or state that grows without limit. A heap dump (`-XX:+HeapDumpOnOutOfMemoryError` in `env.java.opts.all`) shows what holds the memory.',
      samples: [
        'java.lang.OutOfMemoryError: null\n\tat java.io.ByteArrayOutputStream.hugeCapacity(ByteArrayOutputStream.java:123)',
      ],
    },
    {
      code: 'memory-not-configured',
      title: 'No memory size is configured',
      flink: ['Either required fine-grained memory'],
      others: ["The required configuration option Key: 'taskmanager."],
      explanation:
        'Flink has no built-in size for its processes, and the configuration that it read gives none. A mounted or replaced configuration file often lacks it.',
      remedy:
        'Set `taskmanager.memory.process.size` and `jobmanager.memory.process.size`, and check that `FLINK_CONF_DIR` points to the folder with that file.',
      samples: [
        "org.apache.flink.configuration.IllegalConfigurationException: Either required fine-grained memory (jobmanager.memory.heap.size), or Total Flink Memory size (Key: 'jobmanager.memory.flink.size'), or Total Process Memory size need to be configured explicitly.",
      ],
    },
    {
      code: 'memory-sizes-conflict',
      title: 'The memory sizes do not add up',
      flink: [
        'derived Network Memory is inconsistent',
        'memory configuration failed',
        'Configured and Derived Flink internal memory sizes',
        'Sum of configured Framework Heap Memory',
        'Sum of configured JVM Metaspace',
        'Derived JVM Overhead size',
        'Derived Network Memory size',
        'is less than the configured Off-heap Memory',
        'Sum of the configured JVM Heap Memory',
        'Configured and Derived memory sizes',
        'is less than the sum of the derived',
        'exceeds the configured Total Flink Memory',
        'Inconsistently configured',
      ],
      explanation:
        "The parts of the process's memory do not fit into its total: the total is too small for the fixed parts, or too many sizes are set at once.",
      remedy:
        'Raise `taskmanager.memory.process.size` (or `jobmanager.memory.process.size`) and let Flink derive the rest: do not set `taskmanager.memory.flink.size` as well, or lower the managed, network and overhead parts. `flinkscope check` on the configuration shows the sum.',
      samples: [
        'org.apache.flink.configuration.IllegalConfigurationException: Sum of configured Framework Heap Memory (128.000mb), Framework Off-Heap Memory (128.000mb) and Network Memory (64.000mb) exceed configured Total Flink Memory (64.000mb).',
      ],
    },
    {
      code: 'managed-memory',
      title: 'An operator has too little managed memory',
      flink: [
        'Memory ran out. Compaction failed',
        'managed memory fraction for Python worker process must be within',
        'Could not allocate {pages} pages',
        'MemoryAllocationException',
        'MemoryReservationException',
        'Too few memory segments provided',
        'Could not created the shared memory resource of size',
        'Hash Join bug in memory management',
        'The record exceeds the maximum size of a sort buffer',
        'The fraction of memory to allocate should not be 0',
        'Hash join exceeded maximum number of recursions',
        'Too little memory provided to sorter',
        "Record is too big, it can't be added to a empty InMemoryBuffer",
      ],
      others: ['Write buffer requires a minimum of 3 page memory'],
      explanation:
        "Sorting, hash tables, RocksDB and Python workers share the managed memory of a slot, and this operator's share is too small for its data.",
      remedy:
        'Raise `taskmanager.memory.managed.size` or `taskmanager.memory.managed.fraction`, or use fewer slots per TaskManager. If one key or record is huge, fix the skew; check `taskmanager.memory.managed.consumer-weights` if it is set.',
      samples: ['org.apache.flink.runtime.memory.MemoryAllocationException: Could not allocate 512 pages'],
    },
    {
      code: 'jvm-option-invalid',
      title: 'The JVM rejects one of its options',
      others: [
        'Invalid maximum direct memory size',
        'Invalid thread stack size',
        'Invalid maximum heap size',
        'Invalid initial heap size',
        'Unrecognized VM option',
        'Could not create the Java Virtual Machine',
        'Conflicting collector combinations',
        'Multiple garbage collectors selected',
        'Unrecognized option: --add-',
        'Improperly specified VM option',
        'Initial heap size set to a larger value',
        'Error opening zip file or JAR manifest missing',
      ],
      announced: true,
      explanation:
        'The JVM did not start. An option is misspelt, names an agent jar that the machine lacks, or belongs to another Java release: Java 8 rejects `--add-opens`, and newer ones reject CMS and the old GC logging flags.',
      remedy:
        "Remove or correct the option in `env.java.opts.all`, `env.java.opts.taskmanager`, `env.java.opts.jobmanager` or `JVM_ARGS`, or run the Java release that it is meant for. Set memory through Flink's memory options, not `-Xmx`.",
      samples: ["Unrecognized VM option 'UseConcMarkSweepGC'", 'Invalid maximum heap size: -Xmx4gb'],
    },
    {
      code: 'memory-script-failed',
      title: 'The start script could not calculate the memory sizes',
      others: [
        'Could not get JVM parameters and dynamic configurations properly',
        'Unexpected result ({count} lines',
        'The last line of the BashJavaUtils outputs is expected',
      ],
      announced: true,
      rank: 'fallback',
      explanation:
        'The start script runs a small Java program to read the configuration, and that failed or printed something unexpected.',
      remedy:
        'Read the raw output below this line. Usually the memory sizes are missing or do not add up, the configuration file is malformed, or `JAVA_HOME` points to an unsupported Java.',
      samples: ['[ERROR] Could not get JVM parameters and dynamic configurations properly.'],
    },
    {
      code: 'map-failed',
      title: 'The process may map no more memory',
      others: ['OutOfMemoryError: Map failed', 'IOException: Map failed'],
      explanation: "Memory-mapped files passed the kernel's count or the address space limit.",
      remedy: 'Raise `vm.max_map_count` and `ulimit -v`, or use a file-based blocking shuffle.',
      samples: ['java.io.IOException: Map failed\nCaused by: java.lang.OutOfMemoryError: Map failed'],
    },
  ],
};
