import type { Input, Player } from "../engine";
import { withActions } from "../engine/input/bindings";
import { releaseAll } from "../protocol/input-changes";
import type { InputChange } from "../protocol/input-schemas";
import type { PlayerInfo } from "../protocol/record";
import { inputOf, notePlayersChanged } from "./context/context";
import { checkKey } from "./input/actions";
import { changeInput, createInputState } from "./input/input-state";
import type { LoadedGame } from "./loaded-game";
import type { World } from "./world";

/** Players' ids begin at 1. */
const NOBODY = 0;

/** The one person of a solo game. */
export const SOLO_PLAYER: PlayerInfo = { id: 1, name: "You", isBot: false, connected: true };

/** Who is there when one person plays a game. */
export function soloPlayers(bots: number): PlayerInfo[] {
  const bot = (_: unknown, index: number): PlayerInfo => {
    return { id: index + 2, name: `Bot ${index + 1}`, isBot: true, connected: true };
  };
  return [SOLO_PLAYER, ...Array.from({ length: bots }, bot)];
}

/** The player of a further gamepad, or of a shared keyboard, in a solo game. Their ids follow those of the bots. */
export function padPlayer(
  pad: number,
  players: World["players"],
  soloBots: number,
): Pick<PlayerInfo, "id" | "name"> {
  const name = `Player ${pad + 1}`;
  let bots = 0;
  for (const player of players.values()) {
    if (player.name === name) return player;
    bots += Number(player.isBot);
  }
  let id = SOLO_PLAYER.id + Math.max(bots, soloBots) + pad;
  // An edit of `soloBots` moves the ids of those who join after it.
  while (players.has(id)) id++;
  return { id, name };
}

/** A world's players, as the game sees them. */
export class Players {
  /** In the order in which they joined. It is replaced, never changed, so a game may loop over it. */
  list: readonly Player[] = [];

  constructor(private readonly world: World) {
    this.list = Array.from(world.players.values(), expose);
  }

  /** The input of the person who has been there longest. */
  get firstInput(): Input {
    return inputOf(this.list.find(({ isBot }) => !isBot)?.id ?? NOBODY);
  }

  /** Returns the player if they are new. Of one who is there, it notes only the connection. */
  admit(info: PlayerInfo): Player | undefined {
    const known = this.world.players.get(info.id);
    if (known) {
      known.connected = info.connected;
      if (!info.connected) this.change(info.id, releaseAll());
      this.list = this.list.map((other) => (other.id === info.id ? expose(known) : other));
      return undefined;
    }
    const { id, name, isBot, connected } = info;
    const state = { id, name, isBot, connected, input: createInputState(), memory: {} };
    this.world.players.set(id, state);
    notePlayersChanged();
    this.list = [...this.list, expose(state)];
    return this.list.at(-1);
  }

  remove(id: number): Player | undefined {
    const player = this.list.find((other) => other.id === id);
    this.world.players.delete(id);
    notePlayersChanged();
    this.list = this.list.filter((other) => other !== player);
    return player;
  }

  change(id: number, change: InputChange): void {
    const state = this.world.players.get(id);
    if (state) changeInput(state.input, change, this.world.tick);
  }

  /** Bots decide inside the tick, so their keys need no record. */
  playBots({ code, actions, bindings }: LoadedGame): void {
    const { tick, state, players } = this.world;
    for (const player of this.list) {
      if (!player.isBot) continue;
      const { memory } = players.get(player.id)!;
      const names = code.bot?.(state, player, { tick, memory }) ?? [];
      const keys = names.map((name) => checkKey(name, actions));
      this.change(player.id, { keys: withActions(keys, bindings) });
    }
  }
}

function expose({ id, name, isBot, connected }: PlayerInfo): Player {
  return { id, name, isBot, connected, input: inputOf(id) };
}
