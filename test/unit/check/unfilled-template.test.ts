import { expect, onTestFinished, test, vi } from 'vitest';
import { checkRules } from '../../../server/src/app/alerts/rules';
import { readSettings } from '../../../server/src/project/settings';

test("a {{ placeholder }} left in our YAML files is refused without the YAML library's own warning", () => {
  const warning = vi.spyOn(process, 'emitWarning');
  onTestFinished(() => warning.mockRestore());
  expect(readSettings('version: 1\nflink: {{ flink }}\n').settings).toBeUndefined();
  expect(checkRules({ path: 'a.alerts.yaml', text: 'version: 1\nrules: {{ rules }}\n' }).errors).not.toEqual([]);
  expect(warning).not.toHaveBeenCalled();
});
