import type { Game, Netcode } from "../engine";
import { bindingsOf, resolveName, type Bindings, type OwnActions } from "../engine/input/bindings";
import { actionsIn } from "../engine/input/key-names";
import type { AnyKey } from "../engine/input/keys";
import {
  DEFAULT_FPS,
  MAX_CAPTION_LENGTH,
  MAX_FPS,
  MAX_ID_LENGTH,
  MAX_PLAYERS,
  MAX_ROLLBACK_PLAYERS,
} from "../protocol/limits";
import type { Origin, ValueSet } from "../protocol/record";
import { checkOnline } from "./check-online";
import { checkChoice, checkSize, checkText, checkWhole, show } from "./checks";
import { GameAssets } from "./game-assets";
import { callGame } from "./game-call";
import { readGlobals } from "./globals/game-globals";
import { createStream } from "./globals/seeded-random";
import { checkActions, checkKey } from "./input/actions";
import { InputUse } from "./input/input-use";
import type { SavedReadListener } from "./saved/trouble";
import { ModuleScope } from "./scope/module-scope";
import type { Package } from "./scope/package";
import { Script } from "./scope/script";

/** A script's text, its compiled code and its outlines take about this much together. */
const BYTES_PER_CHARACTER = 6;

/** A game that has been checked, with its defaults filled in. */
export interface LoadedGame {
  code: Game;
  id: string | undefined;
  title: string;
  controls: string;
  width: number;
  height: number;
  fps: number;
  players: number;
  soloBots: number;
  netcode: Netcode;
  online: Game["online"];
  actions: OwnActions;
  /** The keys of all its actions, for bots and tests, which remap none. */
  bindings: Bindings;
  /** The actions and keys that its `controls`, `actions` and `touchPad` name. */
  namedKeys: AnyKey[];
  /** The buttons of the on-screen pad, unless they follow `inputUse`. */
  touchPad: AnyKey[] | undefined;
  inputUse: InputUse;
  /** The keys of the saved data that this code has read, each with what it held then. */
  savedReads: Map<string, string | undefined>;
  onSavedRead: SavedReadListener;
  origin: Origin;
  assets: GameAssets;
  /** The npm packages and the large JSON files that are apart from its script, by content hash. */
  packages: ReadonlyMap<string, Package>;
  /** Whether its next version may use those too, without running them again. */
  sharesPackages: boolean;
  /** What `globalThis` held before its script ran. */
  globals: unknown[];
  scope: ModuleScope;
  /** Roughly the memory that its code takes. */
  bytes: number;
  /** While a debugger is attached: the same code without breakpoints, for ticks that run again. */
  plainCopy?: LoadedGame;
  /** Loads the same code once more. An exported page has no use for it. */
  copy?(): LoadedGame;
  /** Carries out Set Value. An exported page has no use for it. */
  setValues?(state: object, sets: ValueSet[]): void;
}

/** What is known of a game that comes from a script. `previous` is the scope of the code that ran before it. */
interface Evaluated extends Partial<Pick<LoadedGame, "assets" | "packages">> {
  script?: Script;
  previous?: ModuleScope;
}

const ignoreRead: SavedReadListener = () => {};

/** Checks what a game's entry file exports, and names what its script has made. */
export function checkGame(
  exported: unknown,
  origin: Origin,
  {
    script = new Script(),
    assets = new GameAssets(),
    packages = new Map(),
    previous,
  }: Evaluated = {},
): LoadedGame {
  const surroundings = { origin, random: createStream(0), playedMs: 0 };
  const definition = callGame("module", surroundings, () => readDefinition(exported));
  // A function that outlasts this call would keep `previous` alive, and so every earlier version.
  const scope = callGame(
    "snapshot",
    surroundings,
    () => new ModuleScope(script, [...packages.values()], assets.sourceOf, previous),
  );
  const inputUse = new InputUse(definition.actions);
  // The pad has these from the start, and not only once the game is past its title.
  for (const key of definition.namedKeys) inputUse.noteKey(key);
  return {
    ...definition,
    inputUse,
    savedReads: new Map(),
    onSavedRead: ignoreRead,
    origin,
    assets,
    packages,
    sharesPackages: false,
    globals: readGlobals(),
    scope,
    bytes: BYTES_PER_CHARACTER * script.text.length,
  };
}

type Definition = Omit<
  LoadedGame,
  | "origin"
  | "assets"
  | "packages"
  | "sharesPackages"
  | "globals"
  | "scope"
  | "bytes"
  | "inputUse"
  | "savedReads"
  | "onSavedRead"
>;

function readDefinition(exported: unknown): Definition {
  if (typeof exported !== "object" || exported === null) {
    throw new Error("The file exports no game. End it with: export default defineGame({ … })");
  }
  const code = exported as Game;
  const read = <Name extends keyof Game, Value>(
    field: Name,
    check: (value: Game[Name]) => Value,
  ): Value => {
    try {
      return check(code[field]);
    } catch (error) {
      throw Object.assign(error as Error, { gameField: field });
    }
  };
  for (const part of ["init", "update", "draw"] as const) {
    read(part, (value) => checkPart(part, value));
  }
  const players = read("players", (count) => checkWhole("players", count ?? 1, 1, MAX_PLAYERS));
  const actions = read("actions", checkActions);
  const controls = read("controls", (text) => checkLine("The line of controls", text ?? ""));
  const touchPad = read("touchPad", (buttons) => checkTouchPad(actions, buttons));
  const declared = Object.keys(actions).map((name) => resolveName(name as AnyKey, actions));
  return {
    code,
    actions,
    bindings: bindingsOf(actions),
    namedKeys: [...new Set([...actionsIn(controls, actions), ...declared, ...(touchPad ?? [])])],
    controls,
    touchPad,
    players,
    id: read("id", checkId),
    soloBots: read("soloBots", (count) => {
      if (count && !code.bot) throw new Error("The game has soloBots, but no bot function.");
      return checkWhole("soloBots", count ?? 0, 0, players - 1);
    }),
    netcode: read("netcode", () => checkNetcode(code, players)),
    online: read("online", (online) => checkOnline(online, players)),
    title: read("title", (text) => checkLine("The title", text || "Untitled Game")),
    width: read("width", (width) => checkSize(width ?? 256, 1).width),
    height: read("height", (height) => checkSize(1, height ?? 256).height),
    fps: read("fps", (fps) => checkWhole("fps", fps ?? DEFAULT_FPS, 1, MAX_FPS)),
  };
}

function checkPart(part: string, value: unknown): void {
  if (typeof value !== "function") throw new Error(`The game has no ${part} function.`);
  if (value.constructor.name === "AsyncFunction") {
    throw new Error(`${part} cannot be async: it has to finish within its tick.`);
  }
}

function checkNetcode({ netcode = "frames", view }: Game, players: number): Netcode {
  if (netcode === "views" && !view) throw new Error('The game has netcode "views", but no view.');
  if (netcode === "rollback" && players > MAX_ROLLBACK_PLAYERS) {
    throw new RangeError(
      `Rollback takes up to ${MAX_ROLLBACK_PLAYERS} players, not ${players}. For more, use netcode "views".`,
    );
  }
  return checkChoice("netcode", netcode, ["frames", "rollback", "views"] as const);
}

function checkTouchPad(actions: OwnActions, touchPad: unknown = true): AnyKey[] | undefined {
  if (typeof touchPad === "boolean") return touchPad ? undefined : [];
  if (Array.isArray(touchPad)) return [...new Set(touchPad.map((name) => checkKey(name, actions)))];
  throw new TypeError(
    `touchPad must be false, or a list such as ["left", "right", "fire"], not ${show(touchPad)}.`,
  );
}

function checkLine(name: string, text: string): string {
  return checkText(name, text, MAX_CAPTION_LENGTH);
}

/** An id becomes part of a file's name, so it can hold nothing that means something in a path. */
function checkId(id: unknown): string | undefined {
  if (id === undefined) return undefined;
  if (typeof id === "string" && /^[\w.-]+$/.test(id)) return checkText("The id", id, MAX_ID_LENGTH);
  throw new Error(
    "The id must be a string of the letters A to Z, digits, dots, dashes and underscores, " +
      `such as "star-chase-4f9a", not ${show(id)}.`,
  );
}

/**
 * Whether new code is an edit of the running game, and not another game in its place. An author may add
 * an id, or take it out again, so then the title decides.
 */
export function isEditOf(running: LoadedGame, loaded: LoadedGame): boolean {
  const bothHaveIds = running.id !== undefined && loaded.id !== undefined;
  return running.id === loaded.id || (!bothHaveIds && running.title === loaded.title);
}
