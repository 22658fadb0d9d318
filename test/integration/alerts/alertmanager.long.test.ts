import { expect, onTestFinished, test } from 'vitest';
import { Webhook } from '../../../server/src/connectors/webhook/webhook';
import { answersHttp, freePort, startServer } from '../../services/server-process';
import { describeWith } from '../../support/needs';
import { scratchFolder } from '../../support/paths';
import { startReceiver } from '../../unit/alerts/receiver';

const PROGRAM = 'prometheus-alertmanager';

const FIRING = {
  rule: 'port-busy',
  key: { 'k8s.pod': '订单 "1"', severity: 7, '0': true, none: null, empty: '' },
  state: 'firing',
  time: '2024-01-31T12:00:00.123Z',
  value: 1,
  reason: 'threshold',
  severity: 'critical',
  message: 'm',
};
const RESOLVED = { ...FIRING, state: 'resolved', time: '2024-01-31T12:05:00.123Z' };

async function startAlertmanager(receiverUrl: string) {
  const config = {
    route: { receiver: 'flinkscope', group_by: ['alertname'], group_wait: '0s', group_interval: '1s' },
    receivers: [{ name: 'flinkscope', webhook_configs: [{ url: receiverUrl }] }],
  };
  const folder = scratchFolder({ config: JSON.stringify(config) });
  const address = `127.0.0.1:${await freePort()}`;
  const flags = [`--config.file=${folder}/config`, `--storage.path=${folder}`, `--web.listen-address=${address}`];
  const server = await startServer(PROGRAM, PROGRAM, [...flags, '--cluster.listen-address='], {
    isReady: () => answersHttp(`http://${address}/-/ready`),
  });
  onTestFinished(() => server.stop());
  return `http://${address}`;
}

describeWith([PROGRAM], 'Alertmanager', () => {
  test('fires and resolves our alert, and tells its receiver what we would', async () => {
    const [theirs, ours] = [await startReceiver(), await startReceiver()];
    const failures = [];
    const onFailure = (message) => failures.push(message);
    const webhooks = [
      new Webhook({ url: await startAlertmanager(theirs.origin), form: 'alertmanager', onFailure }),
      new Webhook({ url: ours.origin, form: 'alertmanager-receiver', onFailure }),
    ];
    for (const [at, alert] of [FIRING, RESOLVED].entries()) {
      for (const webhook of webhooks) webhook.send(alert);
      await expect.poll(() => [theirs.calls.length, ours.calls.length, failures]).toEqual([at + 1, at + 1, []]);
      const own = { externalURL: expect.any(String), groupKey: expect.any(String) };
      expect(ours.calls[at].body).toEqual({ ...theirs.calls[at].body, ...own });
    }
    await Promise.all(webhooks.map((webhook) => webhook.close(0)));
  });
});
