import * as vscode from "vscode";
import { parseBindings } from "../engine/input/bindings";
import type { Settings } from "../protocol/status";

const OPTION_PREFIX = "option.";

/** Holds what the user has chosen in the games' Options sheets. */
let optionStore: vscode.Memento;
const optionChanged = new vscode.EventEmitter<object>();

export function keepOptionsIn(store: vscode.Memento): void {
  optionStore = store;
}

/** Stores a choice that was made in `panel`, or with no value forgets it. */
export async function setOption(
  panel: object,
  name: string,
  value: string | undefined,
): Promise<void> {
  const written = optionStore.update(OPTION_PREFIX + name, value);
  optionChanged.fire(panel);
  await written;
}

function readOptions(): Settings["options"] {
  const keys = optionStore.keys().filter((key) => key.startsWith(OPTION_PREFIX));
  return Object.fromEntries(
    keys.map((key) => [key.slice(OPTION_PREFIX.length), optionStore.get(key)]),
  );
}

function section(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration("framepull");
}

export function isOn(
  name:
    "muted" | "showStats" | "restartOnSave" | "pauseWhileEditing" | "wholePixels" | "export.rewind",
): boolean {
  return section().get(name) === true;
}

/** What every presenter needs, and what is wrong with the user's key bindings. */
export function readSettings(): { settings: Settings; problems: string[] } {
  const { bindings, problems } = parseBindings(section().get<object>("actions") ?? {});
  const volume = Math.min(1, Math.max(0, Number(section().get("volume")) / 100 || 0));
  const switches = {
    muted: isOn("muted"),
    showStats: isOn("showStats"),
    wholePixels: isOn("wholePixels"),
    pauseOnBlur: false,
  };
  return {
    settings: { type: "settings", bindings, volume, options: readOptions(), ...switches },
    problems,
  };
}

/** Flips a setting where it is set, so that a workspace's value does not hide the change. */
export async function toggle(name: Parameters<typeof isOn>[0]): Promise<void> {
  const inWorkspace = section().inspect(name)?.workspaceValue !== undefined;
  await section().update(name, !isOn(name), !inWorkspace);
}

/** A `panel` does not hear of its own options, since an echo would pull back a slider that is being dragged. */
export function onSettingsChange(listener: () => void, panel?: object): vscode.Disposable {
  return vscode.Disposable.from(
    optionChanged.event((source) => source === panel || listener()),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration("framepull")) listener();
    }),
  );
}
