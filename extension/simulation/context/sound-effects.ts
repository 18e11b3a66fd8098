import type { Effect, Tone } from "../../engine";

function run(notes: string, stepSeconds: number, tone: Tone): Tone[] {
  return notes.split(" ").map((pitch, index, all) => ({
    ...tone,
    pitch,
    delay: index * stepSeconds,
    duration: stepSeconds * (index === all.length - 1 ? 3.5 : 1.1),
  }));
}

export const EFFECTS: Record<Effect, Tone[]> = {
  coin: run("A5 D6 F#6", 0.045, { volume: 0.3 }),
  jump: [{ pitch: 210, slideTo: 620, duration: 0.17, volume: 0.3 }],
  explosion: [
    { wave: "noise", pitch: 520, slideTo: 40, duration: 0.6, release: 0.55, volume: 0.6 },
    { wave: "triangle", pitch: 110, slideTo: 30, duration: 0.35, volume: 0.6 },
  ],
  hit: [
    { wave: "noise", pitch: 700, slideTo: 150, duration: 0.1, volume: 0.45 },
    { pitch: 190, slideTo: 70, duration: 0.1, volume: 0.25 },
  ],
  shoot: [{ wave: "sawtooth", pitch: 1100, slideTo: 160, duration: 0.14, volume: 0.3 }],
  powerUp: run("D4 G4 B4 D5 G5 B5", 0.05, { volume: 0.25 }),
  blip: [{ pitch: "E5", duration: 0.05, volume: 0.25 }],
  win: run("G4 C5 E5 D5 G5 C6", 0.11, { volume: 0.28 }),
  lose: run("A4 F4 E4 C#4 A3", 0.15, { wave: "triangle", volume: 0.6 }),
};
