import * as v from "valibot";
import { DialogSchema, SizeSchema } from "../../protocol/frame";
import { KeySchema } from "../../protocol/input-schemas";
import {
  MAX_CAPTION_LENGTH,
  MAX_FPS,
  MAX_TOUCHES,
  MAX_WAITING_MESSAGES,
} from "../../protocol/limits";
import { PlayerInfoSchema, type Recording } from "../../protocol/record";
import { count, list, text, whole } from "../../protocol/schemas";
import { LoopSchema, MusicSchema } from "../../protocol/sound-schemas";
import { GameError } from "../game-error";
import type { InputState } from "../input/input-state";
import type { LoadedGame } from "../loaded-game";
import { Simulation, unpackWorld, workOn } from "../simulation";
import { isObject, isReference } from "./contents";
import { CannotRestore } from "./remake";

const anObject = v.custom(isObject);

const InputStateSchema = v.object({
  keys: v.map(KeySchema, v.object({ history: v.number(), changedAt: v.number() })),
  mouse: v.tuple([v.number(), v.number()]),
  wheel: v.number(),
  wheelAt: v.number(),
  sticks: v.nullable(list(v.number(), 4)),
  touches: v.optional(
    list(v.object(v.entriesFromList(["id", "x", "y", "at"], v.number())), MAX_TOUCHES),
  ),
  typed: v.optional(v.object({ text: v.string(), at: v.number() })),
} satisfies Record<keyof InputState, unknown>);

/** A world as replays hold it. A change to `World` needs a migration here. */
const WorldSchema = v.object({
  tick: count(),
  seed: v.number(),
  random: v.object({ position: v.number() }),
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
  loops: v.array(LoopSchema),
  state: anObject,
  // Format 1 has neither of these.
  clock: v.optional(v.object({ tick: count(), playedMs: v.number(), fps: whole(1, MAX_FPS) })),
  changes: v.optional(v.map(v.custom(isReference), anObject)),
});

/** Makes the start of a recording that came from a file. */
export function restoreFromFile(game: LoadedGame, start: Recording["start"]): Simulation {
  if ("players" in start) return Simulation.start(game, start);
  let cause = "";
  try {
    const world = workOn(game, () => unpackWorld(game, start));
    world.clock ??= { tick: 0, playedMs: 0, fps: game.fps };
    world.changes ??= new Map();
    // Before format 4, nothing looped but a song, which had no place in time.
    if (!world.loops && world.music)
      Object.assign(world.music, { volume: 1, loop: true, loopStart: 0, startTick: world.tick });
    world.loops ??= [];
    if (v.is(WorldSchema, world as unknown)) return Simulation.of(game, world);
  } catch (error) {
    const { thrown } = error as GameError;
    if (thrown instanceof CannotRestore)
      cause = ` Its state cannot be restored: ${thrown.message}.`;
  }
  throw new GameError(
    "module",
    new Error(`The replay is damaged, or does not fit this game.${cause}`),
  );
}
