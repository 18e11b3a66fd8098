import type { Input } from "framepull";
import type { Moves } from "./rules";

const SHIFT_DELAY_TICKS = 10;
const SHIFT_EVERY_TICKS = 2;

/** Which way the player is leaning, and for how long. It carries over from piece to piece. */
export interface AutoShift {
  direction: number;
  ticks: number;
}

export function readMoves(input: Input, auto: AutoShift): Moves {
  // With both keys down the later one wins, so rolling from one to the other never stalls.
  const pressed = Number(input.pressed("right")) - Number(input.pressed("left"));
  const both = input.down("left") && input.down("right");
  const direction = pressed || (both ? auto.direction : input.axis("left", "right"));
  auto.ticks = pressed || direction !== auto.direction ? 0 : auto.ticks + 1;
  auto.direction = direction;
  const late = auto.ticks - SHIFT_DELAY_TICKS;
  const due = auto.ticks === 0 || (late >= 0 && late % SHIFT_EVERY_TICKS === 0);

  return {
    shift: due ? direction : 0,
    turn:
      Number(input.pressed("turnRight") || input.pressed("up")) - Number(input.pressed("turnLeft")),
    softDrop: input.down("down"),
    hardDrop: input.pressed("drop"),
    hold: input.pressed("hold"),
  };
}
