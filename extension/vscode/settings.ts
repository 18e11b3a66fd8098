import * as vscode from "vscode";
import { parseBindings } from "../engine/input/bindings";
import type { Settings } from "../protocol/status";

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
  return { settings: { type: "settings", bindings, volume, ...switches }, problems };
}

/** Flips a setting where it is set, so that a workspace's value does not hide the change. */
export async function toggle(name: Parameters<typeof isOn>[0]): Promise<void> {
  const inWorkspace = section().inspect(name)?.workspaceValue !== undefined;
  await section().update(name, !isOn(name), !inWorkspace);
}

export function onSettingsChange(listener: () => void): vscode.Disposable {
  return vscode.workspace.onDidChangeConfiguration((event) => {
    if (event.affectsConfiguration("framepull")) listener();
  });
}
