import { basename } from "node:path";
import * as vscode from "vscode";
import type { Subject } from "../../protocol/tools/values";
import type { GamePanel } from "../game-panel";
import { plainText } from "../plain-text";
import { showSource } from "../show-source";
import { chooseValue } from "./choose-value";
import type { ToolCommands } from "./tool-command";

/** A write is shown with this many of the calls that led to it. */
const MAX_CALLS = 3;

/** A row of Game State gives its value. A button of the panel gives false, to close its tool. */
type Given = Subject | false | undefined;

export const VALUE_COMMANDS: ToolCommands = {
  async showGraph(game, given: Given) {
    const subject = given ?? (await chooseValue(game, "Show Graph", ["value", "list"]));
    if (subject !== undefined) await game.supervisor.ask("followValue", toSubject(subject));
  },
  previousChange: (game, given: Given) => goToChange(game, given, -1),
  nextChange: (game, given: Given) => goToChange(game, given, 1),
  /** For a click on one of the calls of a change that is shown. */
  async openWrite(game, write: number, call: number) {
    const place = game.tools.view("change")?.writes[write]?.places[call];
    if (place) await showSource(place, game.panel.viewColumn);
  },

  async setValue(game, given: Given) {
    const isSettable = game.tools.view("value")?.canSet;
    const subject =
      given || (isSettable ? undefined : await chooseValue(game, "Set Value", ["value"]));
    if (!subject && !isSettable) return;
    if (subject) await game.supervisor.ask("followValue", toSubject(subject));
    const value = await game.supervisor.ask("valueNow");
    await askUntilTaken(
      {
        title: plainText(`Set Value: ${game.tools.view("value")?.name}`),
        prompt: 'A number, true, false, a "string", or an expression such as hero.x + 10',
        value,
      },
      (text) => game.supervisor.ask("setValue", text),
    );
  },

  async pauseWhen(game, given: Given | "again") {
    const { supervisor, tools } = game;
    const last = tools.view("pauseWhen")?.expression;
    if (given === false) return supervisor.ask("pauseWhen");
    if (given === "again") return supervisor.ask("pauseWhen", last, true);
    const start = given && (given.kind === "list" ? `${given.name}.length` : given.name);
    const value = start ? `${start} === ` : (last ?? "");
    await askUntilTaken(
      {
        title: "Pause When",
        prompt: "It can use the state's fields, the module's variables and tick",
        placeholder: "hero.y > 200 && foes.length === 0",
        value,
        valueSelection: start ? [value.length, value.length] : undefined,
      },
      (text) => supervisor.ask("pauseWhen", text),
    );
  },

  async showTrail(game, given: Given) {
    const subject = given ?? (await chooseValue(game, "Show Trail", ["point"]));
    if (subject !== undefined) await game.supervisor.ask("showTrail", toSubject(subject));
  },
};

function toSubject(given: Subject | false): Subject | undefined {
  return given
    ? { tick: given.tick, path: given.path, kind: given.kind, name: given.name }
    : undefined;
}

async function goToChange(game: GamePanel, given: Given, direction: -1 | 1): Promise<void> {
  const { supervisor, tools } = game;
  const title = direction < 0 ? "Go to Previous Change" : "Go to Next Change";
  const shown = tools.view("value");
  const subject = given || (shown ? undefined : await chooseValue(game, title, ["value", "list"]));
  if (!subject && !shown) return;
  if (subject && subject.name !== shown?.name)
    await supervisor.ask("followValue", toSubject(subject));
  const change = await supervisor.ask("goToChange", direction);
  const writes = change.writes.map(({ value, places }) => ({
    value,
    places: tools
      .locate(places)
      .slice(0, MAX_CALLS)
      .map((place) => {
        const edited = place.isChanged ? " (edited since)" : "";
        return { ...place, label: `${basename(place.file)}:${place.line}${edited}` };
      }),
  }));
  tools.show("change", { ...change, writes });
  const place = writes.at(-1)?.places[0];
  // The focus stays, so that the same button or key goes on to the next change.
  if (place) await showSource(place, game.panel.viewColumn, true);
}

/** Asks for an expression. The box stays open, with the game's objection, until the game takes what it holds. */
function askUntilTaken(
  options: Pick<vscode.InputBox, "title" | "prompt" | "value"> & Partial<vscode.InputBox>,
  take: (text: string) => Promise<void>,
): Promise<void> {
  const box = Object.assign(vscode.window.createInputBox(), options);
  return new Promise<void>((resolve) => {
    box.onDidChangeValue(() => (box.validationMessage = undefined));
    box.onDidHide(resolve);
    box.onDidAccept(async () => {
      box.busy = true;
      try {
        if (box.value.trim()) await take(box.value.trim());
        resolve();
      } catch (error) {
        Object.assign(box, { busy: false, validationMessage: plainText((error as Error).message) });
      }
    });
    box.show();
  }).finally(() => box.dispose());
}
