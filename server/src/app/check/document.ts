import { posix } from 'node:path';
import { alertsLanguage } from '../../alerts/language/language';
import { messageOf } from '../../core/errors';
import type { Finding } from '../../core/finding';
import type { Language, ParsedFile, SourceFile } from '../../core/language';
import { LineIndex } from '../../core/lines';
import { oncePerRecentText } from '../../core/once';
import type { Target } from '../../core/target';
import { embeddedFiles, isManifestName } from '../../languages/hosts/manifest';
import { wholeFile, type Region } from '../../languages/hosts/region';
import { maskPlaceholders, touchesTemplate, withoutTemplateSuffix, type Masked } from '../../languages/hosts/templates';
import { codeLanguage } from '../../languages/sql/code/language';
import { sqlLanguage } from '../../languages/sql/language';
import type { FileSettings, SettingsLookup } from '../../project/file-settings';
import { MAX_FILE_SIZE, NOT_TEXT, notAnalysed, pastLimit, TOO_LARGE } from './file-rules';
import { LANGUAGES } from './languages';

/** A source file with the place that it has in a file on disk. */
export interface Unit extends ParsedFile {
  readonly document: Document;
  readonly region: Region;
  /** The file that the Flink version was taken from, unless a flag gave it. */
  readonly versionSource: string | undefined;
}

const RECOGNITION_SAMPLE = 64_000;

/** Names under which a file is tried when its own tells nothing, as with standard input. */
const HOST_STAND_IN_NAMES = ['config.yaml', 'input.sh'];
const STAND_IN_NAMES = ['input.conf', 'input.properties', 'log4j2.xml', 'logback.xml', ...HOST_STAND_IN_NAMES];

/** A YAML block, a Markdown fence or a here-document: what follows is a part of the file, and says nothing of the whole. */
const QUOTES_A_FILE = /:[ \t]+[|>][-+\d]*[ \t]*$|^[ \t]*```|<<-?[ \t]*["']?[A-Z]+["']?(?:[ \t]*>.*)?$/m;

const languagesFor = oncePerRecentText(1, (name) => LANGUAGES.filter((language) => language.mayOwn(name)));

const isNameWorthReading = (name: string): boolean => isManifestName(name) || languagesFor(name).length > 0;

export const isWorthReading = (path: string): boolean =>
  isNameWorthReading(withoutTemplateSuffix(posix.basename(path)));

/** SQL, source code and alert rules have no bearing on other files' findings. */
export function standsAlone(path: string): boolean {
  const name = withoutTemplateSuffix(posix.basename(path));
  return [sqlLanguage, codeLanguage, alertsLanguage].some((language) => language.mayOwn(name));
}

/** One version of a file on disk or in the editor, parsed. */
export class Document {
  readonly masked: Masked;
  readonly units: Unit[] = [];
  /** Stands in place of all other findings. */
  readonly refusal: Finding | undefined;
  private lineIndex: LineIndex | undefined;
  private ownSettings: FileSettings | undefined;

  constructor(
    readonly path: string,
    readonly text: string,
    private readonly lookup: Pick<SettingsLookup, 'of'>,
    isTooLarge = text.length > MAX_FILE_SIZE,
  ) {
    const isUtf16 = /\0.\0.\0/s.test(text.slice(0, 100));
    const refusal = isTooLarge ? TOO_LARGE : isUtf16 ? NOT_TEXT : undefined;
    const readable = refusal ? text.slice(0, RECOGNITION_SAMPLE).replace(/[\0\uFFFD]/g, '') : text;
    // In source code, `{{` and `<%` are no template's placeholders.
    const isProgram = codeLanguage.mayOwn(posix.basename(path));
    this.masked = isProgram ? { text: readable, templateLines: [] } : maskPlaceholders(readable);
    try {
      this.findUnits();
      const [limit] = this.units.flatMap(({ language, tree }) => language.limitExceeded?.(tree) ?? []);
      if ((refusal || limit) && this.units.splice(0).length > 0) this.refusal = refusal ?? pastLimit(limit!);
    } catch (error) {
      this.units.length = 0;
      this.refusal = notAnalysed(messageOf(error));
    }
    // A build file that cannot be read must fail the loading, and not a later check.
    if (this.refusal) this.ownSettings ??= lookup.of(path);
  }

  get isOurs(): boolean {
    return this.units.length > 0 || this.refusal !== undefined;
  }

  /** Most files that are read are not ours, and need none. */
  get settings(): FileSettings {
    return (this.ownSettings ??= this.lookup.of(this.path));
  }

  get lines(): LineIndex {
    return (this.lineIndex ??= new LineIndex(this.text));
  }

  unitAt(offset: number): Unit | undefined {
    return this.units.find(({ region: { hostSpan } }) => hostSpan.start <= offset && offset <= hostSpan.end);
  }

  /** The file as a language's that does not recognise it yet, for completion. */
  asDraft(): Unit | undefined {
    const { path, masked } = this;
    const file = { path, name: withoutTemplateSuffix(posix.basename(path)), text: masked.text };
    const language = languagesFor(file.name).find((each) => each.isDraft?.(file));
    return language && this.unitOf(language, file, wholeFile(file.text));
  }

  private findUnits(): void {
    const { path, masked } = this;
    const ownName = withoutTemplateSuffix(posix.basename(path));
    const isHost = (): boolean => QUOTES_A_FILE.test(masked.text);
    const names = isNameWorthReading(ownName) ? [ownName] : isHost() ? HOST_STAND_IN_NAMES : STAND_IN_NAMES;
    // A manifest may mention enough Flink keys to pass for a config file.
    if (names.some(isManifestName) && this.addEmbedded()) return;
    names.some((name) => this.add({ path, name, text: masked.text }, wholeFile(masked.text)));
  }

  private addEmbedded(): boolean {
    for (const { label, region, flinkVersion, isFragment, ...rest } of embeddedFiles(this.masked.text)) {
      // An anchored value may be the mask of a placeholder.
      const isMasked = this.masked.templateLines.length > 0;
      const aliases = isMasked ? new Map([...(rest.aliases ?? [])].map(([name]) => [name, undefined])) : rest.aliases;
      const resourceName = isMasked && !this.text.includes(rest.resourceName ?? '') ? undefined : rest.resourceName;
      const file = { ...rest, aliases, resourceName, path: `${this.path}#${label}`, text: region.text };
      this.add(file, region, flinkVersion, isFragment);
    }
    return this.units.length > 0;
  }

  private add(file: SourceFile, region: Region, declaredVersion?: string, isFragment = false): boolean {
    const language = languagesFor(file.name).find((each) => each.recognises(file));
    if (language) this.units.push(this.unitOf(language, file, region, declaredVersion, isFragment));
    return language !== undefined;
  }

  private unitOf(
    language: Language,
    file: SourceFile,
    region: Region,
    declaredVersion?: string,
    isFragment = false,
  ): Unit {
    const { chosen, built, projectFile } = this.settings;
    const target: Target = { ...chosen, flink: chosen.flink ?? declaredVersion ?? built?.version };
    return {
      file,
      language,
      target,
      region,
      document: this,
      tree: language.parse({ ...file, isOnLog4j1ClassPath: this.settings.isOnLog4j1ClassPath }, target),
      templated: isFragment || touchesTemplate(this.masked, region.hostSpan),
      versionSource: chosen.flink ? projectFile : declaredVersion ? this.path : built?.file,
    };
  }
}
