import fs from 'node:fs';
import path from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { startUnwellCluster, withoutLogFiles } from '../../integration/flink-rest/unwell-cluster';
import { DISTRIBUTION_PROGRAMS } from '../../services/flink-distribution';
import { describeWith } from '../../support/needs';
import { scratchFolder } from '../../support/paths';
import { treeItem, viewerOf } from '../explorer/viewer';
import { EDITOR_PROGRAMS, openEditor } from '../rig/editor';
import { connectToFlink, pageWith, pressInTree } from './connect';
import { startGateway } from './gateway';

const ADDRESS = "Address of the JobManager's web UI";
const CAUSE = 'Text could not be parsed as a number';
const SLOWLY = { timeout: 180_000 };

describeWith([...EDITOR_PROGRAMS, ...DISTRIBUTION_PROGRAMS], 'a standalone Flink cluster in the editor', () => {
  let editor, workspace, cluster, gateway;

  const heading = (view) => view.locator('h1').innerText();
  const row = (label) => treeItem(editor, label).first();
  const textOf = (label) => () => row(label).textContent();
  const sidebar = () => editor.page.locator('.part.sidebar');
  const toasts = () => editor.page.locator('.notification-list-item', { hasText: '127.0.0.1' });
  const dialog = () => editor.page.locator('.monaco-dialog-box');
  const showTree = () => editor.command('flinkscope.jobs.focus');
  const CLUSTER = /^127\.0\.0\.1/;
  const press = (label, button: string) => pressInTree(editor, label, button);
  async function expectNoRequests() {
    await expect.poll(() => editor.processesOf('engine.js')).toEqual([]);
    const { requests } = gateway;
    await editor.page.waitForTimeout(3000);
    expect(gateway.requests).toBe(requests);
  }

  beforeAll(async () => {
    workspace = scratchFolder();
    cluster = await startUnwellCluster('1.20.1');
    gateway = await startGateway(cluster.url);
    await cluster.run('healthy', 'failed', 'back-pressure');
    editor = await openEditor({ workspace, settings: { 'flinkscope.logs.timeZone': 'utc' }, width: 1360 });
  });
  afterEach(({ task }) => task.result.state === 'fail' && editor.screenshot(`cluster-failed-${task.id}`));
  afterAll(() => Promise.all([editor?.close(), gateway?.stop(), cluster?.stop()]));

  test("the empty sidebar's first offer leads from an address to the verdict", async () => {
    await showTree();
    const first = sidebar().locator('.welcome-view-content .monaco-button').first();
    expect(await first.innerText()).toBe('Connect to a Flink Cluster…');
    await editor.screenshot('cluster-empty');
    await first.click();
    await editor.page.getByRole('option', { name: 'YARN' }).waitFor();
    await editor.screenshot('cluster-kinds');
    await editor.pick("Flink's web UI");
    await editor.answer(ADDRESS, `${gateway.url}s`);
    await dialog().getByText('answered 404').waitFor();
    await editor.screenshot('cluster-wrong-address');
    await dialog().getByText('Change Address').click();
    await editor.answer(ADDRESS, `${gateway.url}/#/overview`);

    const view = await pageWith(editor);
    await expect.poll(() => heading(view), SLOWLY).toContain(CAUSE);
    expect(await view.locator('.standing strong').innerText()).toBe('failed');
    await expect.poll(textOf(CLUSTER)).toContain('watching');
    await expect.poll(textOf(/^failed/)).toContain('Failed');
    await expect.poll(textOf(/^healthy/)).toContain('Running');
    await editor.photograph('cluster-verdict');
    expect(fs.readdirSync(workspace)).toEqual([]);
  });

  test("a copied job's address opens that job in the same session, with its finding marked in its graph", async () => {
    const { jid } = await cluster.jobNamed('back-pressure');
    const view = await connectToFlink(editor, `${gateway.url}/#/job/running/${jid}/overview`);
    const names = (selector: string) => view.locator(`${selector} .task-name`).allInnerTexts();
    await expect.poll(() => names('.task.to-blame:has-text("bottleneck")'), SLOWLY).toEqual(['enrich']);
    expect(await names('.task')).toEqual(['Source: orders', 'parse', 'enrich', 'sample', 'Sink: ledger']);
    await expect
      .poll(() => names('.task:has(.task-marks:has-text("back-pressured"))'))
      .toEqual(['Source: orders', 'parse']);
    expect(await view.locator('.graph polyline').count()).toBe(4);
    expect(await view.getByRole('region', { name: 'Health' }).innerText()).toMatch(/enrich[^]*\d+%/);
    expect(await treeItem(editor, CLUSTER).count()).toBe(1);
    await editor.photograph('cluster-health', view);

    await view.getByRole('button', { name: /^\W*healthy/ }).click();
    await expect.poll(() => view.locator('.why').innerText()).toMatch(/no problem with: .*back-pressure/);
    expect(await view.locator('.finding, .task-marks').count()).toBe(0);
    await editor.screenshot('cluster-healthy');
    await cluster.cancel('back-pressure');
    await expect.poll(textOf(/^back-pressure/)).toContain('Canceled');
  });

  test('the viewer has the lines of all processes, and a job of the tree narrows them', async () => {
    await row(/^failed/).click();
    const viewer = await viewerOf(editor, gateway.url, 'tab');
    await viewer.search('container:standalonesession* and "Job failed" and "FAILING to FAILED"');
    await expect.poll(viewer.messages).toEqual([expect.stringMatching(/^Job failed \(\w+\) switched .* to FAILED/)]);
    await viewer.search('container:taskexecutor* and level:WARN');
    await expect.poll(viewer.messages).toContainEqual(expect.stringMatching(/^enrich .* to FAILED/));
    await editor.screenshot('cluster-viewer');
    await viewer.button(/Pause/).click();
    await expect.poll(textOf(CLUSTER)).toContain('paused');
    await editor.command('workbench.action.closeActiveEditor');
    await expect.poll(textOf(CLUSTER)).toContain('watching');
  });

  test('a restart loop raises one notification with no view open, which leads to its page', async () => {
    expect(await toasts().count()).toBe(0);
    await editor.command('workbench.action.closeAllEditors');
    await editor.command('workbench.action.closeSidebar');
    await cluster.run('looping');
    await toasts().waitFor(SLOWLY);
    expect(await toasts().innerText()).toContain(`looping had a failure: ${CAUSE}.`);
    await editor.screenshot('cluster-notification');
    await toasts().getByRole('button', { name: 'Show Why' }).click();
    const view = await pageWith(editor, CAUSE);
    expect(await view.locator('.standing strong').innerText()).toBe('looping');
    await showTree();
    const restarts = async () => Number(/(\d+) restart/.exec(await textOf(/^looping/)())?.[1] ?? 0);
    await expect.poll(restarts, SLOWLY).toBeGreaterThan((await restarts()) + 2);
    await cluster.cancel('looping');
    await editor.page.waitForTimeout(6000);
    await editor.command('notifications.showList');
    expect(await toasts().count()).toBe(0);
    await editor.command('notifications.hideList');
  });

  test.each([
    ['down', 'Cannot reach Flink', (isOn) => gateway.setDown(isOn)],
    ['slow', 'is slow', (isOn) => process.kill(cluster.jobManagerPid(), isOn ? 'SIGSTOP' : 'SIGCONT')],
    ['electing', 'electing a leader', (isOn) => (gateway.isElecting = isOn)],
  ])('a cluster that is %s says so within 10 s, and recovers unaided', async (name, words, setFault) => {
    await row(/^healthy/).waitFor();
    await press(/^healthy/, 'Show State and Failures');
    const view = await editor.webview('.verdict.healthy');
    const badge = editor.page.locator('.activitybar .action-item:has([aria-label^="Flinkscope"]) .badge-content');
    setFault(true);
    try {
      const places = [view.locator('.notice', { hasText: words }), sidebar().getByText(words), badge.getByText('1')];
      await Promise.all(places.map((place) => place.waitFor({ timeout: 10_000 })));
      await expect.poll(textOf(CLUSTER)).toContain('not answering');
      expect(await view.locator('.verdict.healthy').count()).toBe(0);
      await editor.screenshot(`cluster-${name}`);
    } finally {
      setFault(false);
    }
    await expect.poll(textOf(CLUSTER)).toContain('watching');
    await view.locator('.verdict.healthy').waitFor();
    await sidebar().getByText(words).waitFor({ state: 'hidden' });
    expect([await badge.isVisible(), await toasts().count()]).toEqual([false, 0]);
  });

  test('after a reload the cluster stands in the tree, and connects only when it is opened', async () => {
    await editor.reload();
    await showTree();
    await expect.poll(textOf(CLUSTER)).toContain('not connected');
    await pageWith(editor, 'is not open');
    await expectNoRequests();
    await editor.screenshot('cluster-saved');
    await row(CLUSTER).locator('.monaco-tl-twistie').click();
    await expect.poll(textOf(/^failed/)).toContain('Failed');
    await editor.webview('.verdict.healthy');

    await press(CLUSTER, 'Disconnect');
    await expect.poll(textOf(CLUSTER)).toContain('not connected');
    await expectNoRequests();
    expect(await toasts().count()).toBe(0);
    await press(CLUSTER, 'Remove from the List');
    await sidebar().locator('.welcome-view-content').getByText('Connect to a Flink Cluster…').waitFor();
    await expect.poll(() => treeItem(editor, CLUSTER).count()).toBe(0);
  });

  test('a password is asked for once the cluster wants one, and again when it is wrong', async () => {
    gateway.password = 'right';
    await showTree();
    await editor.start('flinkscope.connectCluster');
    // The address goes straight into the list of kinds.
    await editor.page.getByRole('option', { name: 'YARN' }).waitFor();
    await editor.page.keyboard.type(gateway.url);
    await editor.page.getByRole('option', { name: 'Kubernetes' }).waitFor({ state: 'hidden' });
    await editor.pick("Flink's web UI");
    for (const password of ['wrong', 'right']) {
      await dialog().getByText('answered 401').waitFor();
      await dialog().getByText('Sign In or Set Up TLS…').click();
      await editor.pick('User and password');
      await editor.answer('User name', 'ana');
      await editor.answer('secret storage', password);
    }
    await pageWith(editor, CAUSE);
    // The tree is redrawn while the logs are first read, and a click can be lost then.
    await expect.poll(textOf(CLUSTER)).toContain('watching');
    await expect.poll(textOf(/^failed/)).toContain('Failed');
    await press(CLUSTER, 'Disconnect');
    await expect.poll(textOf(CLUSTER)).toContain('not connected');
    await row(CLUSTER).click();
    await pageWith(editor, CAUSE);
    await expect.poll(textOf(CLUSTER)).toContain('watching');
  });

  test('a cluster that stays down raises a warning', async () => {
    await cluster.stop();
    await toasts().getByText('It has not answered for 30 s. Cannot reach Flink').waitFor(SLOWLY);
    await press(CLUSTER, 'Disconnect');
    await press(CLUSTER, 'Remove from the List');
  });

  test('a cluster of flinkscope.yaml that has no log files has its jobs, its notification and its verdict', async () => {
    cluster = await startUnwellCluster('2.2.0', { prepare: withoutLogFiles });
    const connections = `connections:\n  staging: { type: flink-rest, url: "${cluster.url}/" }\n`;
    fs.writeFileSync(path.join(workspace, 'flinkscope.yaml'), `version: 1\n${connections}`);
    await expect.poll(textOf(/^staging/)).toContain('not connected');
    await row(/^staging/).click();
    await pageWith(editor, 'No job found in this cluster');
    await expect.poll(textOf(/^staging/)).toContain('watching');
    await editor.screenshot('cluster-no-job');
    await editor.command('workbench.action.closeAllEditors');

    await cluster.run('failed');
    const toast = editor.page.locator('.notification-list-item', { hasText: `staging: failed has failed: ${CAUSE}.` });
    await editor.page.mouse.move(700, 300);
    await toast.waitFor(SLOWLY);
    await row(/^failed/).click();
    const view = await pageWith(editor, CAUSE);
    expect(await view.locator('footer').innerText()).toContain('There is no log file');
    expect(await treeItem(editor, CLUSTER).count()).toBe(0);
    await editor.screenshot('cluster-no-logs');
  });
});
