import { basename } from "node:path";
import type { DebugProtocol } from "@vscode/debugprotocol";
import { FRAME } from "../../bundler/instrument/generators";
import { ScriptNames } from "../../node/script-names";
import { PACKAGES_SCRIPT } from "../../node/source-places";
import { isSamePath } from "../../paths/paths";
import { HOOKS, MADE_UP } from "../../protocol/instrumented";
import type { Bundle } from "../../protocol/script";
import { BOX, describeValue, toScript, withOwnClassNames } from "./author-terms";

type Request = DebugProtocol.Request;

interface ShownScope {
  /** The file of its frame. */
  file: string;
  isModule: boolean;
  /** By the label that a variable is shown with, its name in the script. */
  scriptNames: Map<string, string>;
}

/** A restored generator runs from its start to its `yield`, and skips all the code on the way. That is no reason to stop. */
const IS_NOT_SKIPPING = `(typeof ${FRAME} === "undefined" || !${FRAME}.to)`;
/** Our hooks, esbuild's helpers, and what the function around a script brings with it. */
const MODULE_HELPER = /^__|^(arguments|require)$/;

/**
 * Edits the messages between VS Code and its debugger, so that the author sees the game as it was written: no frame,
 * scope or variable of the engine, of esbuild or of instrumenting.
 */
export class AuthorView {
  /** By their numbers, the requests that wait for an answer, with the arguments that VS Code gave them. */
  private readonly asked = new Map<number, Request["arguments"]>();
  /** By its id, the file of each frame at this stop. */
  private readonly files = new Map<number, string>();
  /** By the reference to its variables, each scope at this stop. */
  private readonly scopes = new Map<number, ShownScope>();
  private readonly knownNames = new WeakMap<Bundle, ScriptNames>();

  constructor(private readonly runningBundle: () => Bundle | undefined) {}

  forgetStop(): void {
    this.files.clear();
    this.scopes.clear();
  }

  editRequest(request: Request): void {
    const { command, seq, arguments: args } = request;
    this.asked.set(seq, args);
    // VS Code asks for the stack in pages, which can be cut only once the hidden frames are gone.
    if (command === "stackTrace") request.arguments = { ...args, startFrame: 0, levels: undefined };
    if (command === "evaluate" && this.files.has(args.frameId)) {
      const expression = this.toScript(args.expression, this.files.get(args.frameId)!);
      request.arguments = { ...args, expression };
    }
    if (command === "setVariable")
      args.name = this.scopes.get(args.variablesReference)?.scriptNames.get(args.name) ?? args.name;
    if (command !== "setBreakpoints") return;
    for (const point of (args.breakpoints ?? []) as DebugProtocol.SourceBreakpoint[]) {
      // The debugger ignores a message or a count on a breakpoint that has a condition.
      if (!point.condition && (point.logMessage || point.hitCondition)) continue;
      const own = this.toScript(point.condition || "true", args.source.path ?? "");
      point.condition = `${IS_NOT_SKIPPING} && (${own.replace(/;\s*$/, "")}\n)`;
    }
  }

  editResponse({ command, request_seq, success, body }: DebugProtocol.Response): void {
    const args = this.asked.get(request_seq);
    this.asked.delete(request_seq);
    if (!success || !args || !body) return;
    if (command === "stackTrace") {
      const { startFrame = 0, levels } = args;
      const frames = this.ownFrames(body.stackFrames);
      body.stackFrames = frames.slice(startFrame, levels ? startFrame + levels : undefined);
      body.totalFrames = frames.length;
    }
    if (command === "scopes") body.scopes = this.ownScopes(body.scopes, args.frameId);
    if (command === "variables")
      body.variables = this.ownVariables(body.variables, args.variablesReference);
    if (command === "evaluate" && args.context !== "clipboard")
      body.result = describeValue(body.result, body.type);
  }

  private get names(): ScriptNames | undefined {
    const bundle = this.runningBundle();
    if (!bundle?.sourceMap) return undefined;
    if (!this.knownNames.has(bundle))
      this.knownNames.set(bundle, new ScriptNames(bundle.code, bundle.sourceMap));
    return this.knownNames.get(bundle);
  }

  private toScript(expression: string, file: string): string {
    const { names } = this;
    const known = [...(names?.renamed.keys() ?? [])].find((each) => isSamePath(each, file));
    return names ? toScript(expression, names, known ?? file) : expression;
  }

  /** The frames of the game's files and of its packages. A pause that has none of those keeps what it has. */
  private ownFrames(frames: DebugProtocol.StackFrame[]): DebugProtocol.StackFrame[] {
    const own = frames.filter(
      ({ source }) => isOwnFile(source) || source?.path?.endsWith(PACKAGES_SCRIPT),
    );
    for (const frame of own) {
      this.files.set(frame.id, frame.source!.path!);
      frame.name = withOwnClassNames(frame.name);
    }
    return own.length > 0 ? own : frames;
  }

  private ownScopes(scopes: DebugProtocol.Scope[], frameId: number): DebugProtocol.Scope[] {
    const file = this.files.get(frameId);
    if (file === undefined) return scopes;
    const module = scopes.findLast(({ presentationHint }) => presentationHint);
    if (module) module.name = "Module";
    for (const scope of scopes)
      this.scopes.set(scope.variablesReference, {
        file,
        isModule: scope === module,
        scriptNames: new Map(),
      });
    return scopes.filter(({ name }) => !name.includes(HOOKS));
  }

  private ownVariables(
    variables: DebugProtocol.Variable[],
    reference: number,
  ): DebugProtocol.Variable[] {
    const scope = this.scopes.get(reference);
    const own = variables.filter(({ name, value }) =>
      scope
        ? !name.startsWith(HOOKS) && !(scope.isModule && MODULE_HELPER.test(name))
        : !(name === "#recipe" && value.startsWith("{kind: ")) &&
          !(name === "#frame" && /^_?Frame \{site: /.test(value)),
    );
    for (const variable of own) {
      const { value, type } = variable;
      variable.value = describeValue(value, type);
      if (scope && type === "Function") variable.name = withOwnClassNames(variable.name);
      if (!type?.endsWith(BOX)) continue;
      // Setting it would replace the box.
      variable.presentationHint = { attributes: ["readOnly"] };
      variable.type = undefined;
      if (!/…[\]}]$/.test(value)) variable.variablesReference = 0;
    }
    return scope?.isModule ? this.nameModuleVariables(own, scope) : own;
  }

  /** Where several files have a variable of one name, those of other files say where they are from. */
  private nameModuleVariables(
    variables: DebugProtocol.Variable[],
    scope: ShownScope,
  ): DebugProtocol.Variable[] {
    const { declared } = this.names ?? {};
    const named = variables
      .map((variable) => ({ variable, name: variable.name, ...declared?.get(variable.name) }))
      .filter(({ name }) => !MADE_UP.test(name));
    const counts = new Map<string, number>();
    for (const { name } of named) counts.set(name, (counts.get(name) ?? 0) + 1);
    return named.map(({ variable, name, file: home }) => {
      const isForeign = counts.get(name)! > 1 && home && !isSamePath(home, scope.file);
      const label = isForeign ? `${name} (${basename(home)})` : name;
      scope.scriptNames.set(label, variable.name);
      return { ...variable, name: label };
    });
  }
}

export function isOwnFile(source: DebugProtocol.Source | undefined): boolean {
  return !!source?.path && !source.sourceReference && source.presentationHint !== "deemphasize";
}
