import { inflateSync, strFromU8 } from "fflate";
import { ViewDecoder } from "../../engine";
import type { InputChange } from "../../protocol/input-schemas";
import type { LoadedGame } from "../../simulation/loaded-game";
import { Simulation } from "../../simulation/simulation";
import {
  ROLLBACK_PACKET,
  unpackRecord,
  type GuestRecord,
  type RollbackPacket,
} from "../packets/rollback-packet";
import type { GuestNetcode, GuestTime, Shown } from "./netcode";
import { Rollback } from "./rollback";
import type { SoundLedger } from "./sound-ledger";

/** If no record comes for this long, guessing stops too. */
const MAX_GUESSED_SECONDS = 0.75;
/** A guest that finds itself up to this many ticks too far ahead waits, which is less noticeable than going back. */
const MAX_WAITED_TICKS = 3;
/** How much of a tick a watcher gains on the host in each frame, until a late packet sets it back again. */
const WATCHER_GAIN = 0.01;

/** Runs the whole game, at the tick in which the host will play the input that is made now. Others are taken to hold what they held. */
export class RollbackGuest implements GuestNetcode {
  readonly rollback: Rollback;
  private readonly decoder = new ViewDecoder(ROLLBACK_PACKET);
  private latest: RollbackPacket | undefined;
  /** The player's changes that no record includes yet. */
  private unplayed: { at: number; change: InputChange }[] = [];
  /** A watcher has no input to show at once, so it stays this many ticks behind, where it need not guess. */
  private behind = 0;

  /** `state` is as a start holds it. The ledger outlasts this, so that mending a drift repeats no sound. */
  constructor(
    private readonly game: LoadedGame,
    private readonly viewer: number | undefined,
    state: Uint8Array[],
    private readonly ledger: SoundLedger,
  ) {
    const [json, ...buffers] = state.map((part) => inflateSync(part));
    this.rollback = new Rollback(Simulation.restore(game, { json: strFromU8(json), buffers }));
    ledger.reopen(this.rollback.tick);
  }

  takePacket(bytes: Uint8Array): void {
    const { records, played } = (this.latest = this.decoder.decode(bytes));
    for (const packed of records) this.rollback.confirm(unpackRecord(packed), packed.hash);
    this.unplayed = this.unplayed.filter(({ at }) => at > played);
  }

  noteInput(at: number, change: InputChange): void {
    if (this.viewer !== undefined) this.unplayed.push({ at, change });
  }

  advance(time: GuestTime): Shown {
    const { rollback, ledger, viewer, game } = this;
    const guesses = this.guesses();
    const { from, sounds } = rollback.runTo(
      this.target(time.tick),
      (tick) => guesses.get(tick) ?? {},
    );
    const { simulation, tick } = rollback;
    ledger.reopen(from);
    const heard = sounds.filter(({ sound }) => (sound.to ?? viewer) === viewer);
    const { stage, world } = simulation;
    // A game may count on its viewer having joined.
    const isSeated = viewer === undefined || world.players.has(viewer);
    return {
      tick,
      stage: {
        ...stage,
        dialog: null,
        typing: game.inputUse.typingOf(viewer, tick),
        seatsPads: !game.code.view,
      },
      sounds: ledger.settle(heard, tick),
      loops: world.loops.filter(({ to }) => (to ?? viewer) === viewer),
      draw: isSeated ? () => simulation.draw(viewer) : undefined,
    };
  }

  /** Add this to a tick of the guest's own to get the game's tick in which its input is played. */
  private get offset(): number {
    return this.latest ? this.latest.inputOffset + this.latest.gameTickOffset : -Infinity;
  }

  private target(ownTick: number): number {
    const { end, tick } = this.rollback;
    if (!this.latest) return end;
    const ahead = ownTick + this.offset - end;
    const maxAhead = Math.ceil(MAX_GUESSED_SECONDS * this.game.fps);
    if (this.viewer === undefined) {
      this.behind = Math.min(Math.max(this.behind - WATCHER_GAIN, ahead), maxAhead);
      return Math.min(end, end + ahead - Math.ceil(this.behind));
    }
    const wanted = end + Math.min(ahead, maxAhead);
    return wanted < tick && tick - wanted <= MAX_WAITED_TICKS ? tick : wanted;
  }

  /** By tick, the records that the host will make of the player's own changes. It plays one in a tick. */
  private guesses(): Map<number, GuestRecord> {
    const guesses = new Map<number, GuestRecord>();
    let tick = this.rollback.end - 1;
    for (const { at, change } of this.unplayed) {
      tick = Math.max(tick + 1, at + this.offset);
      guesses.set(tick, { inputs: [[this.viewer!, change]] });
    }
    return guesses;
  }
}
