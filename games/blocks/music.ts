import type { Song, Sound } from "framepull";
import type { Happening } from "./rules";

// Sixteen bars in D minor: Dm B♭ F C, Dm B♭ Gm A, then B♭ C Am Dm, Gm C F A.
const MELODY = `
  D5 .  A4 D5 -  E5 F5 .  | G5 -  F5 D5 -  .  Bb4 . | C5 .  F5 A5 -  G5 F5 .  | G5 -  -  E5 -  .  .  .  |
  D5 .  A4 D5 -  E5 F5 .  | Bb5 - A5 F5 -  .  D5 .  | G5 .  D5 Bb4 - D5 F5 .  | E5 -  -  C#5 - .  A4 .  |
  F5 -  -  D5 F5 -  Bb5 - | G5 -  -  E5 G5 -  C6 -  | A5 -  E5 .  C5 E5 G5 .  | F5 E5 D5 -  -  .  A4 C5 |
  D5 -  Bb4 D5 G5 - A5 Bb5 | G5 - E5 C5 -  E5 G5 .  | A5 .  C6 A5 -  F5 G5 .  | E5 -  C#5 . E5 .  .  .`;

// prettier-ignore
const CHORDS = [
  "D F A", "Bb D F", "F A C", "C E G", "D F A", "Bb D F", "G Bb D", "A C# E",
  "Bb D F", "C E G", "A C E", "D F A", "G Bb D", "C E G", "F A C", "A C# E",
].map((chord) => chord.split(" "));

const BASS = CHORDS.map(([a, , c]) => `${a}2 . ${a}3 ${a}2 . ${a}2 ${c}3 ${a}3`).join(" | ");
const ARPEGGIO = CHORDS.map(([a, b, c]) => `. ${b}4 . ${c}4 . ${b}4 ${a}4 ${c}4`).join(" | ");
const DRUMS = "C2 C8 C5 C8 C2 C2 C5 C8 | C2 C8 C5 C8 . C2 C5 C5";

/** The tune, which hurries as the levels rise and when the stack nears the top. */
export function tune(level: number, inDanger: boolean): Song {
  return {
    tempo: 122 + Math.min(level, 15) * 3 + (inDanger ? 24 : 0),
    tracks: [
      { notes: MELODY, wave: "square", volume: 0.11 },
      { notes: ARPEGGIO, wave: "sine", volume: 0.1 },
      { notes: BASS, wave: "triangle", volume: 0.28 },
      { notes: DRUMS, wave: "noise", volume: 0.07 },
    ],
  };
}

export function playSound(sound: Sound, happening: Happening): void {
  switch (happening.type) {
    case "shift":
      return sound.tone({ pitch: "A3", duration: 0.025, volume: 0.12 });
    case "turn":
      return sound.tone({ pitch: "D5", slideTo: "A5", duration: 0.05, wave: "triangle" });
    case "hold":
      return sound.tone({ pitch: "A5", slideTo: "D4", duration: 0.1, wave: "sine", volume: 0.35 });
    case "hardDrop":
      return sound.noise({ pitch: 900, slideTo: 120, duration: 0.12, volume: 0.3 });
    case "lock":
      return sound.tone({ pitch: 150, slideTo: 55, duration: 0.09, wave: "triangle" });
    case "levelUp":
      return sound.play("powerUp", { volume: 0.7 });
    case "over":
      return sound.play("lose");
    case "feat": {
      // More lines make a longer run, and each step of a combo lifts it by a tone.
      const { lines, combo } = happening.feat;
      [0, 3, 7, 12, 15, 19].slice(0, lines + 2).forEach((semitones, index) => {
        const pitch = 587 * 2 ** ((semitones + 2 * Math.min(combo, 6)) / 12);
        sound.tone({ pitch, delay: index * 0.05, duration: 0.12, volume: 0.22 });
      });
      if (lines === 4) sound.play("explosion", { volume: 0.5 });
    }
  }
}
