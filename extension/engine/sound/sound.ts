/**
 * The shape of a sound's wave.
 * @example
 * ```ts
 * const soft: Wave = "triangle";
 * sound.tone({ pitch: "C3", wave: soft });
 * ```
 */
export type Wave = "square" | "triangle" | "sawtooth" | "sine" | "noise";
export const WAVES: Wave[] = ["square", "triangle", "sawtooth", "sine", "noise"];

/**
 * The name of a ready-made effect.
 * @example
 * ```ts
 * const PICKUP_SOUNDS: Record<string, Effect> = { gem: "coin", heart: "powerUp" };
 * sound.play(PICKUP_SOUNDS.gem);
 * ```
 */
export type Effect =
  "coin" | "jump" | "explosion" | "hit" | "shoot" | "powerUp" | "blip" | "win" | "lose";

/**
 * One note or burst of noise.
 * @example
 * ```ts
 * const LASER: Tone = { pitch: "C7", slideTo: "C4", wave: "sawtooth", duration: 0.2 };
 * sound.tone(LASER);
 * ```
 */
export interface Tone {
  /** A frequency in hertz, or a note such as "C4", "F#3" or "Bb5". The default is "A4". */
  pitch?: number | string;
  /** The pitch that the tone has slid to by its end. */
  slideTo?: number | string;
  /** The default is "square". An imported file has only a string to give. */
  wave?: Wave | (string & {});
  /** The whole length in seconds, up to 10. The default is 0.15. */
  duration?: number;
  /** Seconds of fading in. The default is 0.005. */
  attack?: number;
  /** Seconds of fading out. The default is half the duration. */
  release?: number;
  /** From 0 to 1. The default is 0.5. */
  volume?: number;
  /** Seconds to wait before it starts, up to 10. */
  delay?: number;
  /** From -1, left, to 1, right. The default is 0. */
  pan?: number;
}

/**
 * An effect that is made of tones, as in an imported `.sound.json`.
 * @example
 * ```ts
 * const CHIME: Tones = { tones: [{ pitch: "E5" }, { pitch: "B5", delay: 0.1 }] };
 * sound.play(CHIME);
 * ```
 */
export interface Tones {
  /** Up to 16 tones. The `delay` of each counts from the start of the effect. */
  readonly tones: readonly Tone[];
  /** For an imported effect, its path from the game's folder. */
  readonly file?: string;
}

/**
 * Mono sound that a game computed or imported.
 * @example
 * ```ts
 * // Half a second of a hum at 110 Hz.
 * const rate = 8000;
 * const data = Array.from({ length: rate / 2 }, (_, i) => Math.sin((2 * Math.PI * 110 * i) / rate));
 * const HUM: Samples = { data, rate };
 * sound.play(HUM);
 * ```
 */
export interface Samples {
  /** Values from -1 to 1, up to 10 seconds of them. */
  readonly data: ArrayLike<number>;
  /** Values a second, from 8,000 to 96,000. */
  readonly rate: number;
}

/**
 * An imported OGG, MP3 or WAV file.
 * @example
 * ```ts
 * import door from "./door.ogg";
 *
 * sound.play(door);
 * const ticksUntilOpen = Math.ceil(door.duration * 60);
 * ```
 */
export interface SoundFile {
  /** Its path from the game's folder. */
  readonly file: string;
  /** Its length in seconds. */
  readonly duration: number;
}

/**
 * How to play an effect, a sound file or samples.
 * @example
 * ```ts
 * // Each hit sounds a little different, and comes from the hero's side of a 256-pixel screen.
 * sound.play("hit", { speed: random.range(0.9, 1.1), pan: hero.x / 128 - 1 });
 * ```
 */
export interface PlayOptions {
  /** From 0 to 1. The default is 1. */
  volume?: number;
  /** From 0.25 to 4: 2 is twice as fast and an octave higher. The default is 1. */
  speed?: number;
  /** From -1, left, to 1, right. The default is 0. */
  pan?: number;
  /** Repeats the sound until `stop`. Playing it with `loop` again only changes its volume, speed and pan. */
  loop?: boolean;
  /**
   * The name to give to `stop`. With two names, one sound can loop twice at once. The default is the
   * effect's name, or the `file`.
   */
  name?: string;
}

/**
 * How gently music comes or goes.
 * @example
 * ```ts
 * sound.stopMusic({ fade: 2 });
 * ```
 */
export interface FadeOptions {
  /** The seconds that the change takes. The default is 0. */
  fade?: number;
}

/**
 * How to play music. With a `fade`, the old piece fades out while the new piece fades in.
 * @example
 * ```ts
 * import theme from "./theme.ogg";
 *
 * // The first 8 seconds are heard once, and the rest repeats.
 * sound.music(theme, { loopStart: 8, volume: 0.6, fade: 1 });
 * ```
 */
export interface MusicOptions extends FadeOptions {
  /** From 0 to 1. The default is 1. */
  volume?: number;
  /** False plays it once. The default is true. */
  loop?: boolean;
  /** The second to begin at. The default is 0. */
  start?: number;
  /** The second that a sound file goes back to at its end, so that its introduction is heard once. */
  loopStart?: number;
}

/**
 * One voice of a song.
 * @example
 * ```ts
 * const bass: Track = { notes: "C3 - . C3 | G2 - - .", wave: "triangle" };
 * const drums: Track = { notes: "C2 C7", wave: "noise", volume: 0.15 };
 * sound.music({ tracks: [bass, drums] });
 * ```
 */
export interface Track {
  /** What the song editor calls it. */
  name?: string;
  /**
   * One word for each step: a note ("C4"), "-" to hold the note before, or "." to rest. A "|" may
   * mark bars, and takes no time. Each track loops by itself.
   */
  notes: string;
  /** The default is "square". With "noise", low notes are drums and high ones cymbals. */
  wave?: Wave | (string & {});
  /** From 0 to 1. The default is 0.3. */
  volume?: number;
}

/**
 * Music that is written as notes, in code or in an imported `.song.json`.
 * @example
 * ```ts
 * const THEME: Song = { tempo: 140, tracks: [{ notes: "C5 - E5 G5 | A5 - G5 ." }] };
 * sound.music(THEME);
 * ```
 */
export interface Song {
  /** Beats a minute. The default is 120. */
  tempo?: number;
  /** Steps in a beat. The default is 2. */
  stepsPerBeat?: number;
  /** Up to 8 voices, of up to 2,048 steps each. */
  tracks: readonly Track[];
}

/**
 * Plays effects, tones and samples.
 * @example
 * ```ts
 * const pickUp = (ears: SoundEffects) => ears.play("coin");
 * pickUp(sound); // Everyone hears this coin.
 * pickUp(sound.to(players[0].id)); // Only the first player hears this coin.
 * ```
 */
export interface SoundEffects {
  /**
   * Plays a ready-made effect, an effect of your own, a sound file or samples.
   * @example
   * ```ts
   * if (input.pressed("fire")) sound.play("shoot", { volume: 0.5 });
   * ```
   */
  play(sound: Effect | Tones | SoundFile | Samples, options?: PlayOptions): void;
  /**
   * Ends what `play` has started with this sound or this name, looping or not. With no argument, it ends all
   * effects.
   * @example
   * ```ts
   * import engine from "./engine.wav";
   *
   * if (input.down("fire")) sound.play(engine, { loop: true });
   * else sound.stop(engine);
   * ```
   */
  stop(sound?: Effect | (string & {}) | Tones | SoundFile | Samples): void;
  /**
   * Plays a tone.
   * @example
   * ```ts
   * sound.tone({ pitch: "C5", slideTo: "C6", duration: 0.2 });
   * ```
   */
  tone(tone: Tone): void;
  /**
   * Plays noise. A lower pitch rumbles and a higher one hisses.
   * @example
   * ```ts
   * // Thunder.
   * sound.noise({ pitch: 80, duration: 1.5 });
   * ```
   */
  noise(tone?: Omit<Tone, "wave">): void;
}

/**
 * Plays effects and music, for all players.
 * @example
 * ```ts
 * export default defineGame({
 *   init: () => ({}),
 *   update(state, { input, sound }) {
 *     if (input.pressed("fire")) sound.play("jump");
 *   },
 *   draw() {},
 * });
 * ```
 */
export interface Sound extends SoundEffects {
  /**
   * Plays for the player with this id alone.
   * @example
   * ```ts
   * for (const { id, input } of players) if (input.pressed("fire")) sound.to(id).play("blip");
   * ```
   */
  to(player: number): SoundEffects;
  /**
   * Plays a song or a sound file as the music. If that piece is playing already, it goes on unbroken, even
   * at a new tempo or volume.
   * @example
   * ```ts
   * import boss from "./boss.ogg";
   * import town from "./town.ogg";
   *
   * // This may run in every tick.
   * sound.music(hero.x > 1000 ? boss : town, { fade: 2 });
   * ```
   */
  music(piece: Song | SoundFile, options?: MusicOptions): void;
  /**
   * Holds the music in its place.
   * @example
   * ```ts
   * if (input.down("KeyM")) sound.pauseMusic({ fade: 0.3 });
   * else sound.resumeMusic({ fade: 0.3 });
   * ```
   */
  pauseMusic(options?: FadeOptions): void;
  /** Lets paused music go on. */
  resumeMusic(options?: FadeOptions): void;
  /** Ends the music. */
  stopMusic(options?: FadeOptions): void;
  /**
   * The second that the music has reached. It is undefined if there is none, or it has ended.
   * @example
   * ```ts
   * // The number of the beat that is playing, at 120 beats a minute.
   * const beat = Math.floor((sound.musicTime ?? 0) * 2);
   * ```
   */
  readonly musicTime: number | undefined;
}
