import { jvmFlagsOf, jvmOptionSettings } from '../jvm-flags';
import type { FlinkRule } from './rule';

export const jvmMemoryFlag: FlinkRule = {
  code: 'flink-jvm-memory-flag',
  severity: 'warning',
  doc: {
    summary: "A JVM flag sets memory behind Flink's back.",
    explanation:
      'Flink calculates the heap, direct memory and metaspace from its memory options, and sizes the container to fit. A flag of your own replaces one of these limits or is replaced by it, so the process may be killed for outgrowing its container.',
    failing: { 'flink-conf.yaml': 'env.java.opts.taskmanager: -Xmx4g\n' },
    fixed: { 'flink-conf.yaml': 'taskmanager.memory.process.size: 6g\n' },
  },
  *check(tree) {
    if (tree.outside === 'older') return;
    for (const setting of jvmOptionSettings(tree)) {
      // Flink sizes no other process.
      if (/client|historyserver|sql-gateway/.test(setting.key)) continue;
      const process = setting.key.endsWith('jobmanager') ? 'jobmanager' : 'taskmanager';
      for (const { text, span } of jvmFlagsOf(tree, setting) ?? []) {
        const name = /^-(Xm[xs]|XX:Max(DirectMemory|Metaspace)Size)/.exec(text)?.[0];
        if (name === undefined) continue;
        const offHeap = process === 'jobmanager' ? 'off-heap.size' : 'task.off-heap.size';
        const option = name.includes('Metaspace')
          ? 'jvm-metaspace.size'
          : name.includes('Direct')
            ? offHeap
            : 'process.size';
        yield {
          span,
          message: `Flink sets ${name} itself, from its memory options, and this one conflicts with it: the process may outgrow its container and be killed. Remove it and set ${process}.memory.${option}.`,
        };
      }
    }
  },
};
