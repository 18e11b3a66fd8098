/** The shape of a sound's wave. */
export type Wave = "square" | "triangle" | "sawtooth" | "sine" | "noise";
export const WAVES: Wave[] = ["square", "triangle", "sawtooth", "sine", "noise"];

/** The name of a ready-made effect. */
export type Effect =
  "coin" | "jump" | "explosion" | "hit" | "shoot" | "powerUp" | "blip" | "win" | "lose";

/** One note or burst of noise. */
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

/** An effect that is made of tones, as in an imported `.sound.json`. */
export interface Tones {
  /** Up to 16, which all count their `delay` from the same moment. */
  readonly tones: readonly Tone[];
  /** The path of an imported one, from the game's folder. */
  readonly file?: string;
}

/** Mono sound that a game computed or imported. */
export interface Samples {
  /** Values from -1 to 1, up to 10 seconds of them. */
  readonly data: ArrayLike<number>;
  /** Values a second, from 8,000 to 96,000. */
  readonly rate: number;
}

/** An imported OGG, MP3 or WAV file. */
export interface SoundFile {
  /** Its path from the game's folder. */
  readonly file: string;
  /** Its length in seconds. */
  readonly duration: number;
}

/** How to play an effect, a sound file or samples. */
export interface PlayOptions {
  /** From 0 to 1. The default is 1. */
  volume?: number;
  /** From 0.25 to 4: 2 is twice as fast and an octave higher. The default is 1. */
  speed?: number;
  /** From -1, left, to 1, right. The default is 0. */
  pan?: number;
  /** Repeats it until `stop`. Playing it so again only changes its volume, speed and pan. */
  loop?: boolean;
  /** What it goes by in `stop`, so that one sound can loop twice. The default is the effect's name, or the `file`. */
  name?: string;
}

/** How gently music comes or goes. */
export interface FadeOptions {
  /** The seconds that the change takes. The default is 0. */
  fade?: number;
}

/** How to play music. With a `fade`, the last piece fades out while this one fades in. */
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

/** One voice of a song. */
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

/** Music that is written as notes, in code or in an imported `.song.json`. */
export interface Song {
  /** Beats a minute. The default is 120. */
  tempo?: number;
  /** Steps in a beat. The default is 2. */
  stepsPerBeat?: number;
  /** Up to 8 voices, of up to 2,048 steps each. */
  tracks: readonly Track[];
}

/** Plays effects, tones and samples. */
export interface SoundEffects {
  /** Plays a ready-made effect, one of your own, a sound file or samples. */
  play(sound: Effect | Tones | SoundFile | Samples, options?: PlayOptions): void;
  /** Ends what `play` has started with this sound or this name, looping or not. With none, it ends all effects. */
  stop(sound?: Effect | (string & {}) | Tones | SoundFile | Samples): void;
  /** Plays a tone. */
  tone(tone: Tone): void;
  /** Plays noise. A lower pitch rumbles and a higher one hisses. */
  noise(tone?: Omit<Tone, "wave">): void;
}

/** Plays effects and music, for all players. */
export interface Sound extends SoundEffects {
  /** Plays for the player with this id alone. */
  to(player: number): SoundEffects;
  /** Plays a song or a sound file as the music. If that is playing already, it goes on unbroken, also at a new tempo or volume. */
  music(piece: Song | SoundFile, options?: MusicOptions): void;
  /** Holds the music in its place. */
  pauseMusic(options?: FadeOptions): void;
  /** Lets paused music go on. */
  resumeMusic(options?: FadeOptions): void;
  /** Ends the music. */
  stopMusic(options?: FadeOptions): void;
  /** The second that the music has reached. It is undefined if there is none, or it has ended. */
  readonly musicTime: number | undefined;
}
