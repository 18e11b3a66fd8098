import { schema, type Schema, type ValueOf } from "../../engine";
import { WAVES } from "../../engine/sound/sound";
import type { Stage } from "../../protocol/frame";
import { VIEWS_PER_SECOND } from "../../protocol/limits";
import type { ToneEvent } from "../../protocol/sounds";
import { CLOCKS, type Clocks } from "./packet";

const { int } = schema;

/** Times are in milliseconds, and the volume and the pan in hundredths. */
const tone = schema.record({
  wave: schema.oneOf(WAVES),
  fromHertz: int,
  toHertz: int,
  duration: int,
  attack: int,
  release: int,
  delay: int,
  volume: int,
  pan: int,
  name: schema.text,
});

export type PackedTone = ValueOf<typeof tone>;

/** What a view guest is sent. Most of it seldom changes, and then costs nothing. */
export interface ViewPacket extends Clocks {
  typing: Stage["typing"];
  width: number;
  height: number;
  tones: readonly PackedTone[];
  view: object;
}

/** One for each game, so that all its guests share the compiled code. */
const packetSchemas = new WeakMap<object, Schema<ViewPacket>>();

export function packetSchema(view: Schema<object>): Schema<ViewPacket> {
  const typing = schema.oneOf(["off", "on", "keyboard"]);
  const tones = schema.frozen(schema.list(tone));
  const packet =
    packetSchemas.get(view) ??
    schema.record({ ...CLOCKS, typing, width: int, height: int, tones, view });
  packetSchemas.set(view, packet);
  return packet;
}

/** How many ticks apart a guest's views are. */
export function viewStride(fps: number): number {
  return Math.max(1, Math.floor(fps / VIEWS_PER_SECOND));
}

function scaled(from: Omit<ToneEvent, "type">, time: number, volume: number): PackedTone {
  return {
    wave: from.wave,
    fromHertz: from.fromHertz,
    toHertz: from.toHertz,
    duration: from.duration * time,
    attack: from.attack * time,
    release: from.release * time,
    delay: from.delay * time,
    volume: from.volume * volume,
    pan: (from.pan ?? 0) * volume,
    name: from.name ?? "",
  };
}

export function packTone(event: ToneEvent): PackedTone {
  return scaled(event, 1000, 100);
}

export function unpackTone(packed: PackedTone): ToneEvent {
  return { type: "tone", ...scaled(packed, 1 / 1000, 1 / 100) };
}
