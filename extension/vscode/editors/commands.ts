import { existsSync } from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import * as vscode from "vscode";
import { importEdit, nameProblem } from "../../bundler/add-import";
import { findFiles } from "../../bundler/find-games";
import { artFileName } from "../../bundler/text-art";
import type { EditorKind } from "../../editing/contents";
import { toGrid } from "../../editing/grid";
import type { Size } from "../../engine";
import { MAX_GRID_SIDE } from "../../engine/graphics/grid";
import type { FormatProcess } from "../../node/format-process";
import { pathFrom } from "../../paths/paths";
import { currentFile, gameOf } from "../commands/current-game";
import type { Panels } from "../panels";
import { plainText } from "../plain-text";
import { ask, pick } from "../prompts";
import { confirmTrust, localFolders } from "../trust";
import { uriOf } from "../uris";
import { preferencesKey } from "./editor-page";
import { fileOf, kindOf, KINDS, openWith } from "./kinds";

const SOURCE = /\.[cm]?[jt]s$/i;

function activeUri(): vscode.Uri | undefined {
  const { activeTab } = vscode.window.tabGroups.activeTabGroup;
  const uri = (activeTab?.input as { uri?: vscode.Uri } | undefined)?.uri;
  return uri && fileOf(uri);
}

/** Asks for one of the workspace's files of a kind. Those nearest to `near` come first. */
export async function pickAsset(
  kind: EditorKind,
  placeHolder: string,
  near?: vscode.Uri,
): Promise<vscode.Uri | undefined> {
  const { noun, ending } = KINDS[kind];
  // A folder that is outside the workspace has its pictures too.
  const folders = [...(near?.scheme === "file" ? [dirname(near.fsPath)] : []), ...localFolders()];
  const found = await findFiles(folders, new RegExp(`\\${ending}$`, "i"));
  const uris = [...new Set(found.map(({ file }) => file))].map(uriOf);
  if (uris.length === 0)
    throw new Error(`The workspace has no ${ending} file. Make one with Framepull: New ${noun}.`);
  const steps = ({ fsPath }: vscode.Uri): number =>
    pathFrom(dirname(near?.fsPath ?? "/"), fsPath).split("/").length;
  const items = uris
    .sort((a, b) => steps(a) - steps(b) || a.path.localeCompare(b.path))
    .map((uri) => ({
      uri,
      label: plainText(posix.basename(uri.path)),
      description: plainText(
        posix.dirname(vscode.workspace.asRelativePath(uri)).replace(/^\.$/, ""),
      ),
    }));
  return (await pick(items, { placeHolder, matchOnDescription: true }))?.uri;
}

export async function editAsset(kind: EditorKind, argument: unknown): Promise<void> {
  const active = activeUri();
  const uri =
    [argument, active].find(
      (each): each is vscode.Uri => each instanceof vscode.Uri && kindOf(each.path) === kind,
    ) ?? (await pickAsset(kind, `Which ${kind} do you want to edit?`, active));
  if (uri) await openWith(uri, kind);
}

export function editTextArt(source: vscode.Uri, name: string): Promise<void> {
  return openWith(vscode.Uri.joinPath(source, artFileName(name)), "art");
}

/** Reads "24x32", "24 × 32" or "24 32", and "16" for a square. */
function parseSize(text: string): Size | undefined {
  const [, across, down = across] =
    /^(\d+)(?:[\sx×*,]+(\d+))?$/i.exec(text.normalize("NFKC").trim()) ?? [];
  const [width, height] = [Number(across), Number(down)];
  return [width, height].every((side) => side >= 1 && side <= MAX_GRID_SIDE)
    ? { width, height }
    : undefined;
}

async function askForSize(): Promise<Size | undefined> {
  const typed = await ask({
    title: "New Sprite",
    prompt: "The width and height of one frame, in pixels. You can add frames in the editor",
    placeHolder: "16x16",
    value: "16x16",
    validateInput: (value) =>
      parseSize(value)
        ? undefined
        : `Type a size such as 24x32, or 16 for a square. A side has 1 to ${MAX_GRID_SIDE} pixels.`,
  });
  return typed === undefined ? undefined : parseSize(typed);
}

/** Makes the file beside the source that is being edited, or else its game's entry, and imports it there. */
export async function newAsset(
  kind: EditorKind,
  panels: Panels,
  formats: FormatProcess,
  workspaceState: vscode.Memento,
): Promise<void> {
  if (!confirmTrust()) return;
  const { noun, ending } = KINDS[kind];
  const file = currentFile(panels, undefined);
  const importer =
    SOURCE.test(file) && !file.endsWith(".d.ts") ? file : (await gameOf(file, panels))?.entry;
  if (!importer) return;
  const document = await vscode.workspace.openTextDocument(importer);
  const pathOf = (name: string): string => {
    const typed = name.trim();
    return join(dirname(importer), kindOf(typed) === kind ? typed : typed + ending);
  };
  const name = await ask({
    title: `New ${noun}`,
    prompt: plainText(`The name of the ${ending} file, which ${basename(importer)} will import`),
    placeHolder: { sprite: "hero", map: "level", sound: "jump", song: "theme" }[kind],
    validateInput: (value) =>
      nameProblem(value) ??
      (existsSync(pathOf(value))
        ? plainText(`There is already a ${basename(pathOf(value))}.`)
        : undefined),
  });
  if (name === undefined) return;
  const size = kind === "sprite" ? await askForSize() : undefined;
  if (kind === "sprite" && !size) return;

  const uri = uriOf(pathOf(name));
  const empty = new Uint8Array();
  const content = size
    ? toGrid(size.width, size.height, new Uint32Array(size.width * size.height))
    : (await formats.call("open", kind, empty)).content;
  await vscode.workspace.fs.writeFile(uri, await formats.call("save", kind, content, empty));
  // The new picture is one frame, whatever the editor would guess from its size.
  if (size) await workspaceState.update(preferencesKey(uri), { frame: size });
  const wasSaved = !document.isDirty;
  const path = pathFrom(dirname(importer), uri.fsPath);
  const { start, text } = importEdit(document.getText(), path, noun);
  const edit = new vscode.WorkspaceEdit();
  edit.insert(document.uri, document.positionAt(start), text);
  if ((await vscode.workspace.applyEdit(edit)) && wasSaved) await document.save();
  await openWith(uri, kind);
}
