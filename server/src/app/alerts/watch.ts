import path from 'node:path';
import type { AlertRule } from '../../alerts/definition/rule';
import { Announcer } from '../../alerts/evaluation/announcer';
import { LiveWarnings } from '../../alerts/evaluation/live-warnings';
import type { AlertJson } from '../../alerts/evaluation/results';
import { WatchedRules } from '../../alerts/evaluation/watched-rules';
import { InputProblems } from '../../alerts/input/reader';
import type { SampleSink } from '../../alerts/sample';
import type { WebhookForm } from '../../connectors/webhook/forms';
import { Webhook, type WebhookState } from '../../connectors/webhook/webhook';
import { counted } from '../../core/counted';
import { messageOf } from '../../core/errors';
import { firstLineOf } from '../../core/lines';
import { isoText } from '../../logs/time/timestamp';
import type { AlertSource } from './playback';
import { demandOf, readRuleText, requireRules, ruleOnSource } from './rules';
import { playSource } from './sources';

const WEBHOOK_GRACE_MS = 3000;
const WARNING_CHECK_MS = 1000;

export interface WatchState {
  readonly status: 'reading' | 'live' | 'failed';
  /** Why nothing is watched, or not the rules that are saved now. */
  readonly problem?: string;
  readonly firing: number;
  readonly webhook?: WebhookState;
}

export interface WatchListener {
  changed(): void;
  alert(alert: AlertJson): void;
  /** Something that may keep alerts from firing or from arriving. */
  warning(message: string, isFailure?: boolean): void;
}

/**
 * Runs a rule file, as it is saved, over a live source, and is all that notifies or calls a webhook. It reads the
 * source itself, so that nothing done in the preview can cause or lose an alert.
 */
export class Watch {
  private readonly rules = new WatchedRules();
  private readonly warnings = new LiveWarnings();
  private readonly notifier = new Announcer((alert) => this.listener.alert(alert));
  private caller: { readonly webhook: Webhook; readonly announcer: Announcer } | undefined;
  private reading: { readonly demand: string; readonly stopper: AbortController } | undefined;
  /** When the source was last read to its end. */
  private caughtUpAt: number | undefined;
  private checkedAt = 0;
  private sourceFailure: string | undefined;
  private ruleFailure: string | undefined;

  constructor(
    private readonly file: string,
    private readonly listener: WatchListener,
  ) {}

  get state(): WatchState {
    const isLive = this.caughtUpAt !== undefined;
    return {
      status: !this.reading ? 'failed' : isLive ? 'live' : 'reading',
      problem: this.sourceFailure ?? this.ruleFailure,
      firing: isLive ? this.rules.firing.length : 0,
      webhook: this.caller?.webhook.state,
    };
  }

  /** Takes the rules from the disk, and starts to read unless it is reading what they need. */
  load(source: AlertSource): void {
    try {
      const saved = requireRules(readRuleText(this.file)).rules.map(({ rule }) => ruleOnSource(rule, source));
      this.rules.replace(saved, Date.now());
      this.ruleFailure = undefined;
    } catch (error) {
      const effect =
        this.rules.runs.length > 0 ? 'The previously saved rules keep running.' : 'Nothing is watched until then.';
      const failure = `${firstLineOf(messageOf(error))} Fix and save the file. ${effect}`;
      if (failure !== this.ruleFailure) this.listener.warning((this.ruleFailure = failure));
    }
    const rules = this.rules.runs.map(({ rule }) => rule);
    const demand = demandOf(rules, source);
    if (demand !== this.reading?.demand) {
      this.reading?.stopper.abort();
      this.reading = rules.length > 0 ? { demand, stopper: new AbortController() } : undefined;
      this.sourceFailure = rules.length > 0 || this.ruleFailure ? undefined : 'The saved file has no rules.';
      if (this.reading) void this.read(source, rules, this.reading.stopper.signal);
    }
    this.listener.changed();
  }

  /** Gives a sentence on what became of the webhook before, if there was one. */
  async setWebhook(wanted: { url: string; form: WebhookForm } | undefined): Promise<string | undefined> {
    const { caller, listener } = this;
    const webhook =
      wanted &&
      new Webhook({ ...wanted, onFailure: (text) => listener.warning(text, true), onCall: () => listener.changed() });
    this.caller = webhook && { webhook, announcer: new Announcer((alert) => webhook.send(alert)) };
    if (this.caller && this.caughtUpAt !== undefined) this.rules.announcers.add(this.caller.announcer);
    if (!caller) return undefined;
    this.rules.announcers.delete(caller.announcer);
    const { origin, failed } = caller.webhook;
    const ended = caller.announcer.end('watch-stop', Date.now());
    await caller.webhook.close(WEBHOOK_GRACE_MS);
    const stopped = `Alerts no longer go to ${origin}.`;
    if (caller.webhook.failed > failed) return `${stopped} It missed the last calls, so resolve its alerts there.`;
    return ended > 0 ? `${stopped} Resolved there as no longer watched: ${counted(ended, 'firing alert')}.` : stopped;
  }

  stop(): Promise<string | undefined> {
    this.reading?.stopper.abort();
    return this.setWebhook(undefined);
  }

  private async read(source: AlertSource, rules: readonly AlertRule[], signal: AbortSignal): Promise<void> {
    let isLive = false;
    const onStatus = (message: string): void => void (isLive && !signal.aborted && this.listener.warning(message));
    const problems = new InputProblems(({ place, cause }) => {
      if (problems.badRowCount === 1) this.listener.warning(`Skipped ${place}. ${cause} The preview lists any others.`);
    });
    // The rules keep their state, so a second reading must not give them a sample twice.
    const { caughtUpAt } = this;
    const seeks = source.kind === 'kafka' && caughtUpAt !== undefined;
    if (caughtUpAt === undefined) this.rules.forget();
    const sink = this.sinkFor(signal, seeks ? undefined : caughtUpAt);
    try {
      const playback = { rules, sink, problems, folder: path.dirname(this.file), signal, onStatus };
      for await (const round of playSource(seeks ? { ...source, from: isoText(caughtUpAt) } : source, playback)) {
        if (signal.aborted) return;
        if ((isLive ||= round.isLive)) this.afterLiveRound();
      }
      if (!signal.aborted) this.fail('The source has ended.');
    } catch (error) {
      if (!signal.aborted) this.fail(messageOf(error));
    }
  }

  private sinkFor(signal: AbortSignal, after = -Infinity): SampleSink {
    return {
      add: (sample) => void (!signal.aborted && sample.time > after && this.rules.add(sample)),
      advance: (progress) => void (!signal.aborted && this.rules.advance(progress)),
      // Windows that the end of a live source cuts short are no evidence.
      finish() {},
    };
  }

  private afterLiveRound(): void {
    const { rules, notifier, caller, listener } = this;
    const now = Date.now();
    if (this.caughtUpAt === undefined) {
      for (const change of rules.firing) notifier.announce(change);
      for (const announcer of [notifier, ...(caller ? [caller.announcer] : [])]) rules.announcers.add(announcer);
    }
    this.caughtUpAt = now;
    if (now - this.checkedAt < WARNING_CHECK_MS) return;
    this.checkedAt = now;
    for (const warning of this.warnings.take(rules.runs, rules.samples, now)) listener.warning(warning);
    listener.changed();
  }

  private fail(cause: string): void {
    this.reading = undefined;
    this.listener.warning((this.sourceFailure = `${cause} No alerts fire until you read it again.`), true);
    this.listener.changed();
  }
}
