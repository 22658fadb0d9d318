import { maskedValue } from '../../languages/flink/secrets';
import type { PipelineModel } from '../model/model';
import type { Logging } from '../model/producers';
import { stepOf, valueAt, type Step, type StepValue } from './step';

export function log4jStep({ logging }: PipelineModel): Step {
  return stepOf('log4j', logging.flatMap(loggingValues), ['Layout', 'Appender']);
}

function loggingValues({ path, loggers, appenders }: Logging): StepValue[] {
  const level = loggers.find(({ isRoot }) => isRoot)?.level;
  const reached = appenders.filter((appender) => appender.reached);
  const layouts = reached.flatMap(({ kafka, layout }) => (kafka && layout) ?? []);
  return [
    ...(level ? [valueAt({ path, span: level.span }, 'Root level', level.text)] : []),
    ...reached.map(({ span, name, type }) =>
      valueAt({ path, span }, 'Appender', !name || name.text === type ? type : `${name.text} (${type})`),
    ),
    ...layouts.flatMap(({ span, type, fields }) => [
      valueAt({ path, span }, 'Layout', type),
      ...fields.map(({ key, value = key }) =>
        valueAt({ path, span: value.span }, 'Field', `${key.text} = ${maskedValue(key.text, value.text)}`),
      ),
    ]),
  ];
}

export function topicStep({ producers }: PipelineModel): Step {
  const values = producers.flatMap(({ topic, brokers }) => [
    ...(topic ? [valueAt(topic, 'Topic', topic.text)] : []),
    ...(brokers ? [valueAt(brokers, 'Brokers', brokers.text)] : []),
  ]);
  return stepOf('topic', values, ['Topic'], values);
}
