import { NotificationType, RequestType } from 'vscode-jsonrpc';
import type { AlertJson } from '../alerts/evaluation/results';
import type { BadRow, Conventions } from '../alerts/input/reader';
import type { AlertRow, PageQuery, RulePage, SeriesChart, WindowDetail } from '../alerts/preview/pages';
import type { Endpoint, FlinkRestConnection, KafkaConnection } from './connections';

export type { AlertJson, AlertRow, PageQuery, RulePage, SeriesChart, WindowDetail };

export interface FileSource extends Conventions {
  readonly type: 'file';
  /** `-` is standard input. */
  readonly path: string;
  readonly order?: 'arrival' | 'time';
  readonly timezone?: string;
  readonly encoding?: string;
}

export interface KafkaSource extends Pick<Conventions, 'timeUnit'> {
  readonly type: 'kafka';
  readonly endpoint: Endpoint<KafkaConnection>;
  /** A time, an age, `beginning` or `latest`. */
  readonly from: string;
  readonly exitAtEnd?: boolean;
  readonly idleTimeout?: number;
  readonly timezone?: string;
}

/** With neither, the whole cluster. */
export interface FlinkTarget {
  /** A name or an id. */
  readonly job?: string;
  readonly taskManager?: string;
}

export interface FlinkSource extends FlinkTarget {
  readonly type: 'flink-rest';
  readonly endpoint: Endpoint<FlinkRestConnection>;
  readonly pollInterval?: number;
}

export type AlertSource = FileSource | KafkaSource | FlinkSource;

export interface FlinkMetric {
  /** As the REST API and the web UI name it. */
  readonly id: string;
  /** As the Prometheus reporter names it. */
  readonly name: string;
  readonly keyBy: readonly string[];
}

export type WebhookForm = 'json' | 'alertmanager' | 'alertmanager-receiver';

/** A rule file as it stands in the editor. */
export interface RuleText {
  readonly path: string;
  readonly text: string;
}

export interface RuleProblem {
  /** From 1. */
  readonly line: number;
  readonly message: string;
}

export interface PreviewState {
  readonly status: 'reading' | 'live' | 'done' | 'failed';
  readonly failure?: string;
  /** News of the source and the webhook. */
  readonly notices: readonly string[];
  readonly samples: number;
  readonly badRowCount: number;
  readonly badRows: readonly BadRow[];
  /** While there are errors, the rest shows the last rules that had none. */
  readonly errors: readonly RuleProblem[];
  readonly rules: readonly string[];
  readonly page?: RulePage;
  readonly webhook?: { readonly origin: string; readonly delivered: number; readonly failed: number };
}

export interface ListedRule {
  readonly name: string;
  readonly line: number;
  readonly readsLogs: boolean;
  readonly tests: readonly { readonly name: string; readonly line: number; readonly input: string }[];
}

export interface RuleTestResult {
  readonly rule: string;
  readonly test: string;
  readonly line: number;
  readonly passed: boolean;
  /** Why it could not run. */
  readonly error?: string;
  /** These four are entries as written under `expect`. */
  readonly missing: readonly string[];
  readonly unexpected: readonly string[];
  readonly expected: readonly string[];
  readonly actual: readonly string[];
  readonly notes: readonly string[];
}

export const OpenPreview = new RequestType<RuleText & { source: AlertSource }, void, void>('alerts/open');
export const EditPreview = new RequestType<RuleText, void, void>('alerts/edit');
export const QueryPreview = new RequestType<PageQuery, PreviewState, void>('alerts/query');
export const SetWebhook = new RequestType<{ webhook?: { url: string; form: WebhookForm } }, void, void>(
  'alerts/webhook',
);
export const ClosePreview = new RequestType<Record<string, never>, void, void>('alerts/close');
export const PreviewChanged = new NotificationType<Record<string, never>>('alerts/changed');
/** The first few of the changes on a live source, and how many there were. */
export const LiveAlerts = new NotificationType<{ alerts: AlertJson[]; count: number }>('alerts/live');

export const ListRules = new RequestType<RuleText, { rules: ListedRule[]; errors: RuleProblem[] }, void>(
  'alerts/rules',
);
export const RunRuleTest = new RequestType<RuleText & { rule: string; index: number }, RuleTestResult, void>(
  'alerts/test',
);
export const ExportRuleSql = new RequestType<RuleText & { rule: string; kafka?: KafkaConnection }, string, void>(
  'alerts/sql',
);
export const ListFlinkTargets = new RequestType<Endpoint<FlinkRestConnection>, FlinkTarget[], void>(
  'alerts/flinkTargets',
);
/** `isRead` says that a rule of the file reads it already. */
export const ListFlinkMetrics = new RequestType<
  RuleText & { source: FlinkSource },
  (FlinkMetric & { isRead: boolean })[],
  void
>('alerts/flinkMetrics');
/** Gives the file's new text. */
export const AddMetricRules = new RequestType<RuleText & { metrics: readonly FlinkMetric[] }, string, void>(
  'alerts/addRules',
);

export interface PreviewHeader {
  readonly file: string;
  readonly source: string;
  readonly isLive: boolean;
  readonly sortedByTime: boolean;
  readonly notifies: boolean;
  /** The zone that the log viewer shows, which the preview starts with. */
  readonly utc: boolean;
}

export type ToPreview =
  | { readonly type: 'state'; readonly header: PreviewHeader; readonly query: PageQuery; readonly state: PreviewState }
  | { readonly type: 'stopped'; readonly message: string };

export type PreviewAction = 'source' | 'options' | 'reload' | 'sort' | 'notifications' | 'webhook' | 'sql';

export type FromPreview =
  | { readonly type: 'query'; readonly change: Partial<PageQuery> }
  | { readonly type: 'action'; readonly action: PreviewAction }
  | { readonly type: 'reveal'; readonly line: number };
