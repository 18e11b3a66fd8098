import type { Sound, Tone } from "framepull";
import { gap, SIGHT, type Impact, type Tank } from "./tank";

// Each is a single tone, because each tone costs every listener some bytes.
const SHOT: Tone = { pitch: 520, slideTo: 70, wave: "sawtooth", duration: 0.11, volume: 0.25 };
const OTHERS_SHOT: Tone = { ...SHOT, pitch: 360, volume: 0.1 };
const BOOM: Tone = { wave: "noise", pitch: 480, slideTo: 35, duration: 0.6, release: 0.55 };
const IMPACTS: Record<Impact["kind"], Tone> = {
  brick: { wave: "noise", pitch: 620, slideTo: 140, duration: 0.1, volume: 0.25 },
  spark: { wave: "triangle", pitch: 1900, slideTo: 1500, duration: 0.06, volume: 0.2 },
  grenade: { ...BOOM, pitch: 260, volume: 0.7 },
};
const POINT: Tone = { pitch: "E5", slideTo: "E6", duration: 0.14, delay: 0.08, volume: 0.22 };
const LOSS: Tone = { pitch: "A3", slideTo: "A1", wave: "triangle", duration: 0.6, volume: 0.6 };
const PICKUP: Tone = { pitch: "G4", slideTo: "G6", wave: "triangle", duration: 0.22 };

/** How far the shots of others carry, in pixels. Explosions are heard as far as they are seen. */
export const EARSHOT = 56;

function play(sound: Sound, listener: Tank, tone: Tone): void {
  if (!listener.isBot && !listener.isAway) sound.to(listener.id).tone(tone);
}

export function playShot(sound: Sound, shooter: Tank, near: readonly Tank[]): void {
  for (const tank of near) play(sound, tank, tank === shooter ? SHOT : OTHERS_SHOT);
}

export function playImpact(sound: Sound, impact: Impact, near: readonly Tank[]): void {
  for (const tank of near) {
    if (gap(tank, impact) <= SIGHT / 2) play(sound, tank, IMPACTS[impact.kind]);
  }
}

export function playHit(sound: Sound, scorer: Tank, victim: Tank, near: readonly Tank[]): void {
  for (const tank of near) {
    play(sound, tank, { ...BOOM, volume: 0.65 - (0.8 * gap(tank, victim)) / SIGHT });
  }
  play(sound, scorer, POINT);
  play(sound, victim, LOSS);
}

export function playPickup(sound: Sound, tank: Tank): void {
  play(sound, tank, PICKUP);
}

export function playCountdown(sound: Sound): void {
  sound.play("blip");
}

export function playStart(sound: Sound): void {
  sound.tone({ pitch: "C5", slideTo: "C6", duration: 0.3, volume: 0.25 });
}

export function playResult(sound: Sound, winner?: number): void {
  sound.tone({ pitch: "C5", slideTo: "C3", wave: "triangle", duration: 0.7 });
  if (winner) sound.to(winner).play("win");
}
