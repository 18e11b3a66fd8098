import * as vscode from "vscode";
import { findGames, type FoundGame } from "../../bundler/find-games";
import { fillKeyNames, mainKeysOf } from "../../engine/input/key-names";
import { listBuiltInGames, type BuiltInGame, type GameSource } from "../../node/game-source";
import { plainText } from "../plain-text";
import { show } from "../prompts";
import { readSettings } from "../settings";
import { localFolders } from "../trust";

export interface GameChoice extends vscode.QuickPickItem {
  source: GameSource;
  title: string;
}

function withKeys({ controls, actions }: BuiltInGame | FoundGame): string {
  const mainKeys = mainKeysOf(readSettings().settings.bindings);
  return fillKeyNames(controls, actions, { device: "keyboard", mainKeys });
}

export function builtInChoice(game: BuiltInGame): GameChoice {
  const { id, title, description } = game;
  return { label: title, description, detail: withKeys(game), title, source: { builtIn: id } };
}

export function workspaceChoice(game: FoundGame): GameChoice {
  const { entry, title, description } = game;
  return {
    label: plainText(title),
    description: plainText(description),
    detail: plainText(
      [vscode.workspace.asRelativePath(entry), withKeys(game)].filter(Boolean).join(" · "),
    ),
    title,
    source: { entry },
  };
}

/** Lists the built-in games at once, and the workspace's when they have been found. With `forMatch`, only those for several. */
export async function pickGame(
  distFolder: string,
  placeholder: string,
  forMatch: boolean = false,
): Promise<GameChoice | undefined> {
  const builtIn = (await listBuiltInGames(distFolder))
    .filter(({ players }) => !forMatch || players > 1)
    .map(builtInChoice);
  const pick = vscode.window.createQuickPick();
  Object.assign(pick, {
    placeholder,
    items: builtIn,
    busy: true,
    matchOnDescription: true,
  });
  let hidden = false;
  const chosen = new Promise<GameChoice | undefined>((resolve) => {
    pick.onDidAccept(() => pick.selectedItems[0] && resolve(pick.selectedItems[0] as GameChoice));
    pick.onDidHide(() => resolve(undefined));
  });
  await show(pick);
  void findGames(vscode.workspace.isTrusted ? localFolders() : []).then((found) => {
    const games = found.filter(({ isForOne }) => !forMatch || !isForOne);
    if (hidden) return;
    pick.busy = false;
    if (games.length === 0) return;
    const separator = { label: "In this workspace", kind: vscode.QuickPickItemKind.Separator };
    pick.items = [...builtIn, separator, ...games.map(workspaceChoice)];
  });
  const choice = await chosen;
  hidden = true;
  pick.dispose();
  return choice;
}
