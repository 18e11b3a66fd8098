import type { ViewRules } from "../../engine";
import type { Mix } from "../../engine/views/part";
import { partOf } from "../../engine/views/schema";
import type { InputChange } from "../../protocol/input-schemas";
import {
  changeInput,
  createInputState,
  HISTORY_TICKS,
  readInput,
  type InputListener,
} from "../../simulation/input/input-state";

/** If no view comes for this many ticks, prediction stops too. */
const MAX_PREDICTED_TICKS = 60;
/** The share of a wrong guess that is still shown a tick later. */
const ERROR_KEPT = 0.85;
const SMALLEST_ERROR = 0.3;

type WithMe = { me?: unknown };

/** Runs the player's own input ahead of the host, and eases out where it guessed wrong. */
export class Predictor {
  private confirmed: { view: WithMe; tick: number } | undefined;
  private changes: { at: number; change: InputChange }[] = [];
  /** The input as of the changes that are no longer listed. */
  private readonly settled = createInputState();
  /** The last prediction, the view that it started from, and its tick. */
  private last: { me: unknown; from: WithMe; tick: number } | undefined;
  /** How far what was shown lies from the prediction, in the shape of `me`. It fades, so that a correction glides. */
  private error: unknown;

  constructor(
    private readonly rules: ViewRules<object, object>,
    private readonly keys: Pick<InputListener, "noteKey">,
  ) {}

  /** The host has played the guest's input for all ticks before `tick`. */
  confirm(view: object, tick: number): void {
    this.confirmed = { view, tick };
  }

  input(at: number, change: InputChange): void {
    this.changes.push({ at, change });
    while (this.changes[0].at < at - MAX_PREDICTED_TICKS - HISTORY_TICKS) {
      const oldest = this.changes.shift()!;
      changeInput(this.settled, oldest.change, oldest.at);
    }
  }

  /** `view` with its `me` as it will be once the host has played the ticks before `tick`. */
  apply(view: object, tick: number, ticksPassed: number): object {
    const { confirmed, last } = this;
    const me = confirmed?.view.me && this.rules.predict ? this.predict(tick) : undefined;
    this.last = confirmed && me ? { me, from: confirmed.view, tick } : undefined;
    if (!me) {
      this.error = undefined;
      return view;
    }
    const kept = ERROR_KEPT ** ticksPassed;
    if (last && last.from !== confirmed?.view) {
      // A newer view has come. The error is what was shown last, minus what that view predicts for the same tick.
      const shown = this.mix(last.me, this.error, (value, error = 0) => value + error);
      this.error = this.mix(this.predict(last.tick), shown, (value, old = value, maxJump) =>
        Math.abs(old - value) > maxJump ? 0 : old - value,
      );
    }
    this.error &&= this.mix(this.error, undefined, (error) =>
      Math.abs(error) < SMALLEST_ERROR ? 0 : error * kept,
    );
    return {
      ...view,
      me: this.mix(me, this.error, (value, error = 0) => value + Math.round(error)),
    };
  }

  private predict(untilTick: number): unknown {
    const { view, tick: firstTick } = this.confirmed!;
    const me = structuredClone(view.me) as never;
    const state = structuredClone(this.settled);
    const clock = { tick: firstTick };
    const input = readInput(() => state, clock, { noteKey: (name) => this.keys.noteKey(name) });
    const endTick = Math.min(untilTick, firstTick + MAX_PREDICTED_TICKS);
    for (let next = 0; clock.tick < endTick; clock.tick++) {
      for (; this.changes[next]?.at <= clock.tick; next++) {
        changeInput(state, this.changes[next].change, this.changes[next].at);
      }
      this.rules.predict!(me, input, view);
    }
    return me;
  }

  /** Mixes the smooth numbers of two values of `me`. */
  private mix(me: unknown, other: unknown, how: Mix): unknown {
    const { mix, empty } = partOf(this.rules.schema);
    if (!mix) return me;
    return (mix({ ...empty, me }, other ? { ...empty, me: other } : undefined, how) as WithMe).me;
  }
}
