import * as vscode from "vscode";
import { MAX_NAME_LENGTH } from "../../protocol/limits";
import { ask } from "../prompts";

const KEY = "playerName";

/** The name in the settings, or the one that was given the first time. Undefined if cancelled. */
export async function playerName(memory: vscode.Memento): Promise<string | undefined> {
  const settings = vscode.workspace.getConfiguration("framepull");
  const known = String(settings.get(KEY) ?? "").trim() || memory.get<string>(KEY);
  if (known) return [...known].slice(0, MAX_NAME_LENGTH).join("");
  const typed = await ask({
    title: "Your name",
    prompt: "What should the other players see? You can change it later in the settings.",
    validateInput(value) {
      const { length } = [...value.trim()];
      if (length === 0) return "Type a name.";
      return length > MAX_NAME_LENGTH
        ? `A name may have ${MAX_NAME_LENGTH} characters.`
        : undefined;
    },
  });
  const name = typed?.trim();
  if (!name) return undefined;
  // Settings cannot be written while their file has unsaved changes or a mistake.
  await settings.update(KEY, name, true).then(undefined, () => memory.update(KEY, name));
  return name;
}
