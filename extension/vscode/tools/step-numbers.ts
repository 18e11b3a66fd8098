import * as vscode from "vscode";
import { findNumberLines, matchLines } from "../../bundler/number-lines";
import { replacementFor, stepLiteral } from "../../bundler/number-literals";
import type { Span } from "../../bundler/definition";
import type { TunedNumbers } from "./tuned-numbers";

const HINT_MS = 5000;

export function rangeOf(document: vscode.TextDocument, { start, end }: Span): vscode.Range {
  return new vscode.Range(document.positionAt(start), document.positionAt(end));
}

/** Increase Number and Decrease Number, at each cursor of the active editor. */
export function stepNumbers(numbers: TunedNumbers, steps: number): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  return numbers.inTurn(async () => {
    if (!editor) throw new Error("Put the cursor on a number in the game's source first.");
    const { document, selections } = editor;
    const text = document.getText();
    const cursors = selections.map(({ active }) => document.offsetAt(active));
    const found = [...findNumberLines(text)].flatMap(([shape, lines]) =>
      lines
        .flat()
        .filter(({ start, end }) => cursors.some((cursor) => start <= cursor && cursor <= end))
        .map((literal) => ({ shape, literal, to: stepLiteral(literal.value, steps) })),
    );
    if (found.length === 0) throw new Error("There is no number at the cursor.");
    if (found.some(({ literal, to }) => !literal.maySign && to.startsWith("-")))
      throw new Error("A minus sign would be a syntax error here. Put the number in brackets.");

    await editor.edit((edit) => {
      for (const { literal, to } of found)
        edit.replace(rangeOf(document, literal), replacementFor(text, literal, to));
    });
    const shapes = found.map(({ shape }) => shape);
    numbers.update(document, shapes);
    const { lines } = numbers.saved(document.uri.fsPath);
    if (shapes.every((shape) => matchLines(lines, shape, document.getText()))) return;
    vscode.window.setStatusBarMessage(
      "$(info) Save, for the game to follow: this line, or one like it, has other unsaved changes.",
      HINT_MS,
    );
  });
}
