import * as vscode from "vscode";
import { SOURCE_FILE } from "../../bundler/asset-types";
import type { Token } from "../../bundler/definition";
import { isInstalled } from "../../bundler/game-plugin";
import { matchLines } from "../../bundler/number-lines";
import { readDigits, replacementFor, writeDigits } from "../../bundler/number-literals";
import { isSame } from "../../editing/patch";
import { includesPath, isSamePath } from "../../paths/paths";
import type { Slider, SliderMove } from "../../protocol/tools/tuning";
import type { GamePanel } from "../game-panel";
import { showSource } from "../show-source";
import { isSameUri, uriOf } from "../uris";
import { rangeOf } from "./step-numbers";
import type { TunedNumbers } from "./tuned-numbers";

/** A colour has a picker in the source, and nothing lies between two of them that a slider could show. */
const COLOR = /^0x[\da-f]{6}$/i;

/** The sliders of one panel, while they are open. They hold no value: each shows and edits a literal in a document. */
export class Sliders implements vscode.Disposable {
  private readonly numbers: TunedNumbers;
  private readonly listeners: vscode.Disposable;
  /** The moves that wait for their turn. A newer move of a drag takes the place of the older. */
  private readonly waiting: SliderMove[] = [];
  /** The document's version after the last edit of a drag that is going on. */
  private dragVersion: number | undefined;

  constructor(private readonly game: GamePanel) {
    const { numbers } = game.services;
    this.numbers = numbers;
    numbers.withSliders.add(this.files);
    this.listeners = vscode.Disposable.from(
      numbers.onDidChange(({ uri }) => includesPath(this.files(), uri.fsPath) && this.show()),
      game.built.event(() => this.show()),
      // A new game process takes away all that the tools show.
      game.tools.onDidChange((name) => name ?? this.show()),
      game.onDidClose(() => this.dispose()),
    );
    for (const document of vscode.workspace.textDocuments)
      if (document.isDirty) numbers.update(document);
    this.show();
  }

  dispose(): void {
    this.listeners.dispose();
    this.numbers.withSliders.delete(this.files);
    this.game.tools.show("sliders", undefined);
  }

  async move(move: SliderMove): Promise<void> {
    const last = this.waiting.at(-1);
    if (last && !last.isLast) return void Object.assign(last, move);
    this.waiting.push(move);
    await this.numbers.inTurn(() => this.edit(this.waiting.shift()!));
  }

  /** Selects a constant's value in the source, ready to be typed over. */
  async reveal(file: string, name: string): Promise<void> {
    const editor = await this.editorOf(file, name, false);
    const range = rangeOf(editor.document, this.locate(editor.document, name));
    editor.selection = new vscode.Selection(range.start, range.end);
  }

  /** Undo acts on the editor that has the focus. */
  async undo(file: string, name: string): Promise<void> {
    await this.numbers.inTurn(() => this.editorOf(file, name, false));
    await vscode.commands.executeCommand("undo");
  }

  /** The entry file comes first. */
  private readonly files = (): string[] => {
    const { files, entry } = this.game;
    const isEntry = (file: string): number => Number(isSamePath(file, entry!));
    return files
      .filter((file) => SOURCE_FILE.test(file) && !isInstalled(file))
      .sort((a, b) => isEntry(b) - isEntry(a));
  };

  private show(): void {
    const sliders = this.files().flatMap((file) => this.slidersOf(file));
    if (!isSame(sliders, this.game.tools.view("sliders"))) this.game.tools.show("sliders", sliders);
  }

  private slidersOf(file: string): Slider[] {
    const { constants, lines } = this.numbers.saved(file);
    const text = vscode.workspace.textDocuments
      .find(({ isDirty, uri }) => isDirty && isSameUri(uri, uriOf(file)))
      ?.getText();
    return constants
      .filter(({ value }) => !COLOR.test(value))
      .map(({ name, value, shape, row, at }) => {
        const now = text === undefined ? value : matchLines(lines, shape, text)?.[row][at].value;
        const literal = now ?? value;
        const savedLiteral = literal === value ? undefined : value;
        return { file, name, literal, ...readDigits(literal), savedLiteral, isLost: !now };
      });
  }

  private locate(document: vscode.TextDocument, name: string): Token {
    const { constants, lines } = this.numbers.saved(document.uri.fsPath);
    const constant = constants.find((each) => each.name === name);
    const found = constant && matchLines(lines, constant.shape, document.getText());
    if (!found) throw new Error(`The line of ${name} has other unsaved changes. Save them first.`);
    return found[constant.row][constant.at];
  }

  /** Only an editor that is shown can join edits into one step of undo. */
  private async editorOf(file: string, name: string, keepFocus = true): Promise<vscode.TextEditor> {
    if (!this.files().includes(file)) throw new Error("That file is no longer part of the game.");
    const shown = (): vscode.TextEditor | undefined =>
      vscode.window.visibleTextEditors.find(({ document }) => isSameUri(document.uri, uriOf(file)));
    if (!shown() || !keepFocus) {
      const document = await vscode.workspace.openTextDocument(uriOf(file));
      const { line, character } = document.positionAt(this.locate(document, name).start);
      const place = { file, line: line + 1, column: character + 1 };
      await showSource(place, this.game.panel.viewColumn, keepFocus);
    }
    const editor = shown();
    if (!editor) throw new Error(`The source of ${name} cannot be opened.`);
    return editor;
  }

  private async edit({ file, name, amount, decimals, isLast }: SliderMove): Promise<void> {
    const editor = await this.editorOf(file, name);
    const { document } = editor;
    const literal = this.locate(document, name);
    const to = writeDigits(literal.value, amount, decimals);
    const [range, isFirst] = [rangeOf(document, literal), this.dragVersion !== document.version];
    // The last move is made even if it changes nothing, since only an edit can end a step of undo.
    if (to === literal.value && (isFirst || !isLast)) return;
    if (isFirst) editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    const isDone = await editor.edit(
      (edit) => edit.replace(range, replacementFor(document.getText(), literal, to)),
      { undoStopBefore: isFirst, undoStopAfter: isLast },
    );
    this.dragVersion = isLast ? undefined : document.version;
    this.numbers.update(document);
    if (!isDone && isLast) throw new Error(`${name} could not be changed. Is its file read-only?`);
  }
}
