import { readFile } from "node:fs/promises";
import * as vscode from "vscode";
import { findField, idEdit, newGameId, readDefinition } from "../bundler/definition";
import { readGameEntry } from "../bundler/find-games";
import { NO_ID } from "../node/sharing/export-page";
import { isSameFile } from "../paths/on-disk";
import { toPosition } from "./show-source";
import { uriOf } from "./uris";
import type { WorkspaceGames } from "./workspace-games";

const DUPLICATE = "duplicate-id";
const NEW_ID = "Give this game a new id";

/** Puts a Problem with a quick fix on games that have one id, as after their folder was copied. */
export function reportDuplicateIds(workspace: WorkspaceGames): vscode.Disposable {
  const problems = vscode.languages.createDiagnosticCollection();
  const publish = (): void => {
    const { games } = workspace;
    const entries: [vscode.Uri, vscode.Diagnostic[]][] = [];
    for (const { id, entry } of games) {
      const other = games.find(
        (game) => id !== undefined && game.id === id && !isSameFile(game.entry, entry),
      );
      const field = other && findField(entry, "id");
      if (!other || !field?.length) continue;
      const at = toPosition(field);
      const range = new vscode.Range(at, at.translate(0, field.length));
      const message =
        `${vscode.workspace.asRelativePath(other.entry)} has the id "${id}" too, so the two games ` +
        "share their saved data. Give the newer one a new id.";
      const problem = new vscode.Diagnostic(range, message, vscode.DiagnosticSeverity.Warning);
      entries.push([
        uriOf(entry),
        [Object.assign(problem, { source: "Framepull", code: DUPLICATE })],
      ]);
    }
    problems.clear();
    problems.set(entries);
  };

  const fixes: vscode.CodeActionProvider = {
    provideCodeActions({ uri }, _range, context) {
      const diagnostics = context.diagnostics.filter(({ code }) => code === DUPLICATE);
      if (diagnostics.length === 0) return [];
      const command = { title: NEW_ID, command: "framepull.writeNewId", arguments: [uri] };
      const kind = vscode.CodeActionKind.QuickFix;
      return [{ title: NEW_ID, kind, command, diagnostics, isPreferred: true }];
    },
  };
  return vscode.Disposable.from(
    problems,
    workspace.onDidChange(publish),
    vscode.workspace.onDidSaveTextDocument(({ uri }) => problems.has(uri) && publish()),
    vscode.languages.registerCodeActionsProvider(["typescript", "javascript"], fixes, {
      providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
    }),
  );
}

/** Writes a new id into a game's entry file, in place of any that it has, and saves the file. */
export async function writeNewId(uri: vscode.Uri): Promise<void> {
  const document = await vscode.workspace.openTextDocument(uri);
  const id = newGameId((await readGameEntry(uri.fsPath))?.title ?? "");
  const change = idEdit(document.getText(), id);
  const edit = new vscode.WorkspaceEdit();
  if (change) {
    const range = new vscode.Range(
      document.positionAt(change.start),
      document.positionAt(change.end),
    );
    edit.replace(uri, range, change.text);
  }
  if (change && (await vscode.workspace.applyEdit(edit)) && (await document.save())) return;
  throw new Error(`The id could not be written. Add this line to defineGame: id: "${id}",`);
}

/**
 * Offers to write an id into a game that has none, and resolves with whether it has done so. `entry` is asked
 * again then, since the game may have moved while the offer was showing.
 */
export async function offerId(entry: () => string): Promise<boolean> {
  const source = await readFile(entry(), "utf8");
  const definition = readDefinition(source);
  // The game's fields may be written somewhere other than in the call.
  const hasId =
    definition?.body === undefined ? /\bid\s*:/.test(source) : definition.fields.has("id");
  if (hasId) return false;
  if (!(await vscode.window.showWarningMessage(NO_ID, "Add an Id and Export Again"))) return false;
  await writeNewId(uriOf(entry()));
  return true;
}
