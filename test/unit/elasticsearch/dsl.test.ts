import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRawDsl } from '../../../server/src/logs/dsl/raw';
import { requiredWords } from '../../../server/src/logs/dsl/words';
import { regexMatcher, regexProblem } from '../../../server/src/logs/query/matchers';
import { sized } from '../../support/size';

const wordsOf = (pattern: string) => requiredWords({ type: 'regex', fields: [], pattern });

test.each([
  ['Time(out)?Exception', [['exception', 'time']]],
  ['slots? \\d+|[a-z]+Error', [['slot'], ['error']]],
  ['\\x41bc', [[]]],
])('the words that /%s/ needs', (pattern, words) => expect(wordsOf(pattern)).toEqual(words));

test('a text that an expression matches holds the words that it is said to need', () => {
  const tokens = [
    'a',
    'b',
    'ab',
    'B',
    '1',
    '.',
    '?',
    '*',
    '+',
    '|',
    '(',
    ')',
    '(?:',
    '(?i)',
    '[',
    ']',
    '[^',
    '{0,2}',
    '{',
    '\\',
    '\\(',
    '\\w',
    '^',
    '[[:alpha:]]',
  ];
  const pattern = fc.string({ unit: fc.constantFrom(...tokens), maxLength: 7 }).filter((text) => !regexProblem(text));
  const texts = fc.array(fc.string({ unit: fc.constantFrom(...'aabbB1(]{ '), maxLength: 5 }), {
    minLength: 20,
    maxLength: 20,
  });
  const property = fc.property(pattern, texts, (source, samples) =>
    samples
      .filter(regexMatcher(source))
      .every((text) => wordsOf(source).some((words) => words.every((word) => text.toLowerCase().includes(word)))),
  );
  fc.assert(property, { numRuns: sized(500, 100_000) });
});

test.each([
  '{"term": {"a": 1}}',
  '{"query": {"term": {"a": 1}}}',
  '\ufeffGET flink-*/_search\r\n{\r\n "query": {"term": {"a": 1}}\r\n}\r\n\r\n',
])('raw DSL as people paste it: %j', (text) => {
  expect(parseRawDsl(text)).toEqual({ clause: { term: { a: 1 } }, unused: [] });
});

test('what raw DSL has beside its query is named', () => {
  expect(parseRawDsl('{"size": 0, "aggs": {}}')).toEqual({ clause: { match_all: {} }, unused: ['size', 'aggs'] });
});

test('the limits of raw DSL, from both sides', () => {
  const nested = (depth) => `${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`;
  expect(parseRawDsl(nested(200)).unused).toEqual([]);
  expect(() => parseRawDsl(nested(201))).toThrow('200 levels');
  expect(parseRawDsl('{}'.padEnd(1_000_000)).unused).toEqual([]);
  expect(() => parseRawDsl('{}'.padEnd(1_000_001))).toThrow('characters at most');
  expect(() => parseRawDsl('[]')).toThrow('JSON object');
});

test('a quantifier reaches back over several groups of flags', () =>
  expect(requiredWords({ type: 'regex', fields: ['message'], pattern: 'ab(?i)(?s)*' })).toEqual([['a']]));
