import { existsSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { newGameId } from "../../bundler/definition";
import { folderNameFor, writeGame } from "../../bundler/templates";
import { listBuiltInGames } from "../../node/game-source";
import { startWithoutSave } from "../../node/saves/save-paths";
import type { Panels } from "../panels";
import { plainText } from "../plain-text";
import { ask, pick } from "../prompts";
import { confirmTrust, localFolders } from "../trust";
import { uriOf } from "../uris";

const MAX_NAME_LENGTH = 60;

const STARTERS = [
  { id: "blank", label: "Blank", description: "The least that runs: something to move about" },
  {
    id: "platformer",
    label: "Platformer",
    description: "Slopes, lifts, menus and a scripted boss, with a sprite sheet and a Tiled map",
  },
  {
    id: "adventure",
    label: "Adventure",
    description: "A village and a cave, with sprites, a map and music to change while it runs",
  },
  { id: "sumo", label: "Sumo", description: "A match for four, with a lobby, bots and rollback" },
];

export async function newGame(panels: Panels): Promise<void> {
  if (!confirmTrust()) return;
  const { distFolder, savesFolder } = panels.services;
  const folders = localFolders();
  const problemIn = (parent: string | undefined, name: string): string | undefined => {
    if (name.length > MAX_NAME_LENGTH) return `A name may have ${MAX_NAME_LENGTH} characters.`;
    const folder = folderNameFor(name);
    if (!folder) return "A name needs a letter or a digit.";
    const taken = parent && existsSync(join(parent, folder));
    return taken ? `There is already a folder called ${folder}. Choose another name.` : undefined;
  };

  const name = await ask({
    title: "New Game",
    prompt: "What is your game called?",
    placeHolder: "My Game",
    validateInput: (value) => problemIn(folders.length === 1 ? folders[0] : undefined, value),
  });
  if (name === undefined) return;

  const copies = (await listBuiltInGames(distFolder)).map(({ id, title, description }) => ({
    id,
    label: `Copy of ${title}`,
    description,
  }));
  const template = await pick([...STARTERS, ...copies], {
    title: "New Game",
    placeHolder: "What should it start from?",
  });
  const parent = template && (await chooseParent(folders));
  if (!template || !parent) return;
  const problem = problemIn(parent, name);
  if (problem) throw new Error(problem);

  const title = name.trim();
  const id = newGameId(title);
  const folder = join(parent, folderNameFor(name));
  const entry = await writeGame(distFolder, template.id, folder, title, id);
  await startWithoutSave(savesFolder, id, entry);
  // A panel may be left from a game that was here before.
  panels.panelOf({ entry })?.close();
  const viewColumn = vscode.ViewColumn.One;
  await vscode.window.showTextDocument(uriOf(entry), { viewColumn, preview: false });
  panels.show({ source: { entry }, authoring: true }, title);
}

async function chooseParent(folders: string[]): Promise<string | undefined> {
  const title = "Where should the game's folder go?";
  if (folders.length === 1) return folders[0];
  if (folders.length > 1) {
    const items = folders.map((folder) => ({ label: plainText(folder), folder }));
    return (await pick(items, { placeHolder: title }))?.folder;
  }
  const [chosen] =
    (await vscode.window.showOpenDialog({
      title,
      openLabel: "Create Here",
      canSelectFiles: false,
      canSelectFolders: true,
    })) ?? [];
  if (chosen && chosen.scheme !== "file") throw new Error("Choose a folder on disk.");
  return chosen?.fsPath;
}
