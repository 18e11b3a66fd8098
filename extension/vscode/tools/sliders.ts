import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { SOURCE_FILE } from "../../bundler/asset-types";
import type { Token } from "../../bundler/definition";
import { isInstalled } from "../../bundler/game-plugin";
import { matchLines } from "../../bundler/number-lines";
import { readDigits, replacementFor, writeDigits } from "../../bundler/number-literals";
import { applyEdits } from "../../bundler/text-art";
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

/** During a drag the document rests this long between edits, each of which has the editor draw it again. */
const DRAG_EDIT_MS = 150;

function documentOf(file: string): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find(({ uri }) => isSameUri(uri, uriOf(file)));
}

/** The sliders of one panel, while they are open. They hold no value: each shows and edits a literal in a document. */
export class Sliders implements vscode.Disposable {
  private readonly numbers: TunedNumbers;
  private readonly listeners: vscode.Disposable;
  /** The moves that wait for their turn. A newer move of a drag takes the place of the older. */
  private readonly waiting: SliderMove[] = [];
  /** The documents whose edits the game has got before them. */
  private readonly ahead = new Set<vscode.TextDocument>();
  /** The document's version after the last edit of a drag that is going on. */
  private dragVersion: number | undefined;
  private knownFiles: string[] = [];

  constructor(private readonly game: GamePanel) {
    const { numbers } = game.services;
    this.numbers = numbers;
    numbers.withSliders.add(this.files);
    this.listeners = vscode.Disposable.from(
      numbers.onDidChange(({ uri }) => includesPath(this.files(), uri.fsPath) && this.show()),
      game.built.event(() => this.takeFiles()),
      // A new game process takes away all that the tools show.
      game.tools.onDidChange((name) => name ?? this.show()),
      game.onDidClose(() => this.dispose()),
    );
    this.takeFiles();
  }

  dispose(): void {
    this.listeners.dispose();
    this.numbers.withSliders.delete(this.files);
    this.game.tools.show("sliders", undefined);
  }

  /** An edit of a document takes longer than a reload, so the game does not wait for it. */
  async move(move: SliderMove): Promise<void> {
    const { numbers, waiting } = this;
    const document = documentOf(move.file);
    if (document) {
      this.ahead.add(document);
      numbers.expect(document, (text) => {
        const literal = this.find(move, text);
        if (!literal) return text;
        const to = writeDigits(literal.value, move.amount, move.decimals);
        return applyEdits(text, [{ ...literal, text: replacementFor(text, literal, to) }]);
      });
    }
    const last = waiting.at(-1);
    if (last && !last.isLast) return void Object.assign(last, move);
    waiting.push({ ...move });
    await numbers.inTurn(async () => {
      try {
        if (this.dragVersion !== undefined && !waiting[0].isLast) await sleep(DRAG_EDIT_MS);
        await this.edit(waiting.shift()!);
      } finally {
        if (waiting.length === 0) this.followDocuments();
      }
    });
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

  /** A file may have unsaved numbers before it has sliders, as when it has just been renamed. */
  private takeFiles(): void {
    const known = this.knownFiles;
    this.knownFiles = this.files();
    for (const file of this.knownFiles) {
      const document = known.includes(file) ? undefined : documentOf(file);
      if (document?.isDirty) this.numbers.update(document);
    }
    this.show();
  }

  private show(): void {
    const sliders = this.list();
    if (!isSame(sliders, this.game.tools.view("sliders"))) this.game.tools.show("sliders", sliders);
  }

  private list(): Slider[] {
    return this.files().flatMap((file) => this.slidersOf(file));
  }

  private slidersOf(file: string): Slider[] {
    const { constants, lines } = this.numbers.saved(file);
    const document = documentOf(file);
    const text = document?.isDirty ? this.numbers.textOf(document) : undefined;
    return constants
      .filter(({ value }) => !COLOR.test(value))
      .map(({ name, value, shape, row, at }) => {
        const now = text === undefined ? value : matchLines(lines, shape, text)?.[row][at].value;
        const literal = now ?? value;
        const savedLiteral = literal === value ? undefined : value;
        return { file, name, literal, ...readDigits(literal), savedLiteral, isLost: !now };
      });
  }

  private followDocuments(): void {
    for (const document of this.ahead) this.numbers.expect(document, undefined);
    this.ahead.clear();
    // The page has gone ahead too, and must hear of an edit that was refused, although that has changed nothing.
    if (this.game.tools.view("sliders")) this.game.tools.show("sliders", this.list());
  }

  private find({ file, name }: Pick<Slider, "file" | "name">, text: string): Token | undefined {
    const { constants, lines } = this.numbers.saved(file);
    const constant = constants.find((each) => each.name === name);
    return constant && matchLines(lines, constant.shape, text)?.[constant.row][constant.at];
  }

  private locate(document: vscode.TextDocument, name: string): Token {
    const literal = this.find({ file: document.uri.fsPath, name }, document.getText());
    if (!literal)
      throw new Error(`The line of ${name} has other unsaved changes. Save them first.`);
    return literal;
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
