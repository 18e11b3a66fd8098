// What a game's source shows of its assets: a link to the editor above each, and a swatch beside each colour.
import { dirname, resolve } from "node:path";
import * as vscode from "vscode";
import { findImports } from "../../bundler/add-import";
import { tokensOf } from "../../bundler/definition";
import { findArt } from "../../bundler/text-art";
import { toHex } from "../../editing/contents";
import { rgb } from "../../engine/graphics/color";
import { DiskNames } from "../../paths/on-disk";
import { isGameFile } from "../game-files";
import type { Panels } from "../panels";
import { uriOf } from "../uris";
import { kindOf, KINDS } from "./kinds";

const SOURCES = ["typescript", "javascript"].map((language) => ({ language, scheme: "file" }));
/** A larger file is a bundle or data, and is not searched. */
const MAX_LENGTH = 500_000;
const WORTH_A_LOOK = {
  lenses: new RegExp(
    `(${Object.values(KINDS)
      .map(({ ending }) => ending)
      .join("|")})["']|fromText`,
    "i",
  ),
  colors: /0x[\da-f]{6}\b/i,
};

export function registerSourceHelp(panels: Panels): vscode.Disposable {
  /** Other projects import pictures and have such numbers too, and get nothing from here. */
  const gameText = async (document: vscode.TextDocument, wanted: RegExp): Promise<string> => {
    const text = document.getText();
    if (text.length > MAX_LENGTH || !wanted.test(text)) return "";
    return /from\s*["']framepull["']/.test(text) || (await isGameFile(document.uri, panels))
      ? text
      : "";
  };

  const provideCodeLenses = async (document: vscode.TextDocument): Promise<vscode.CodeLens[]> => {
    const text = await gameText(document, WORTH_A_LOOK.lenses);
    const lens = (
      offset: number,
      noun: string,
      command: string,
      ...args: unknown[]
    ): vscode.CodeLens =>
      new vscode.CodeLens(document.lineAt(document.positionAt(offset)).range, {
        title: `Edit ${noun}`,
        command: `framepull.${command}`,
        arguments: args,
      });
    const folder = dirname(document.uri.fsPath);
    const disk = new DiskNames(folder);
    const imports = findImports(text).flatMap(({ start, path }) => {
      const kind = kindOf(path);
      const file = kind && disk.find(resolve(folder, path));
      if (!kind || !file) return [];
      const { noun } = KINDS[kind];
      return lens(start, noun, `edit${noun}`, uriOf(file));
    });
    return [
      ...imports,
      ...findArt(text).map(({ call, name }) => lens(call, "Sprite", "editArt", document.uri, name)),
    ];
  };

  const colors: vscode.DocumentColorProvider = {
    async provideDocumentColors(document) {
      return tokensOf(await gameText(document, WORTH_A_LOOK.colors))
        .filter(({ value }) => /^0x[\da-f]{6}$/i.test(value))
        .map(({ value, start, end }) => {
          const [red, green, blue] = [16, 8, 0].map(
            (shift) => ((Number(value) >> shift) & 0xff) / 255,
          );
          const range = new vscode.Range(document.positionAt(start), document.positionAt(end));
          return new vscode.ColorInformation(range, new vscode.Color(red, green, blue, 1));
        });
    },
    provideColorPresentations: ({ red, green, blue }) => [
      new vscode.ColorPresentation(`0x${toHex(rgb(red * 255, green * 255, blue * 255))}`),
    ],
  };

  return vscode.Disposable.from(
    vscode.languages.registerCodeLensProvider(SOURCES, { provideCodeLenses }),
    vscode.languages.registerColorProvider(SOURCES, colors),
  );
}
