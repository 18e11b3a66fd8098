import * as v from "valibot";
import { DialogSchema, MusicSchema, SizeSchema } from "../../protocol/frame";
import { KeySchema } from "../../protocol/input-schemas";
import { MAX_CAPTION_LENGTH, MAX_WAITING_MESSAGES } from "../../protocol/limits";
import { PlayerInfoSchema, type PackedValue } from "../../protocol/record";
import { count, list, text } from "../../protocol/schemas";
import { GameError } from "../game-call";
import type { LoadedGame } from "../loaded-game";
import { Simulation } from "../simulation";
import { isObject } from "./compare";
import { unpack } from "./unpack";

const { number } = v;
const anObject = v.custom(isObject);

const InputStateSchema = v.object({
  keys: v.map(KeySchema, v.object({ history: number(), changedAt: number() })),
  mouse: v.tuple([number(), number()]),
  wheel: number(),
  wheelAt: number(),
  sticks: v.nullable(list(number(), 4)),
});

/** A world as replays of format 1 hold it. A change to `World` needs a migration here. */
const WorldSchema = v.object({
  tick: count(),
  seed: number(),
  random: v.object({ position: number() }),
  players: v.map(
    count(),
    v.object({ ...PlayerInfoSchema.entries, input: InputStateSchema, memory: anObject }),
  ),
  saved: v.map(v.string(), v.string()),
  size: v.nullable(SizeSchema),
  caption: text(MAX_CAPTION_LENGTH),
  dialogs: list(DialogSchema, MAX_WAITING_MESSAGES),
  dialogsShown: count(),
  music: v.nullable(MusicSchema),
  state: anObject,
});

/** Restores a snapshot that came from a file. */
export function restoreFromFile(game: LoadedGame, start: PackedValue): Simulation {
  let cause = "";
  try {
    if (v.is(WorldSchema, unpack(start, game.classes))) return Simulation.restore(game, start);
  } catch (error) {
    const { message } = error as Error;
    if (message.startsWith("The state holds")) cause = ` ${message}`;
  }
  throw new GameError(
    "module",
    new Error(`The replay is damaged, or does not fit this game.${cause}`),
  );
}
