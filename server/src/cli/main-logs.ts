// Loading the chunks of `logs` would take as long as searching 150 MB, so it is bundled into one file too.
import { addLogsCommand } from './commands/logs';
import { runProgram } from './program';

void runProgram([addLogsCommand]);
