import type { Frame } from "../../extension/protocol/frame";
import type { Pull } from "../../extension/protocol/input-schemas";
import { STALL_MS } from "../../extension/protocol/limits";
import type { SamplesEvent, SoundEvent } from "../../extension/protocol/sound-schemas";
import type { FileEvent, Music } from "../../extension/protocol/sounds";
import { LoopPlayer } from "./loop-player";
import { MusicPlayer, type GameTime } from "./music-player";
import { SoundFiles } from "./sound-files";
import { pcmToBuffer, Synth } from "./synth";

/** A file that is still being fetched or decoded may start late by this share of its length. */
const LATENESS = 0.2;
const MAX_WAITING = 16;
/** A context that does not run this long after it was asked to has been refused. */
const START_MS = 1000;
/** A song's notes are handed to the audio clock this often while no frames are drawn. */
const MUSIC_POLL_MS = 30;
/** The events in which some browser lets sound start. The sound of a touch that is refused as it lands plays as it lifts. */
const GESTURES = ["keydown", "pointerdown", "pointerup", "touchend", "click"];

/** The viewer's shares of the whole volume, each from 0 to 1. */
export type Volumes = Record<"music" | "effects", number>;

/** The note that lets the viewer hear a volume which they are setting. */
const SAMPLE = {
  type: "tone",
  wave: "triangle",
  fromHertz: 523,
  toHertz: 523,
  delay: 0,
  duration: 0.08,
  attack: 0.005,
  release: 0.05,
  volume: 0.6,
} as const;

interface Output {
  context: AudioContext;
  /** All sound passes through this, and its gain is the volume. */
  master: GainNode;
  buses: Record<keyof Volumes, GainNode>;
  synth: Synth;
  music: MusicPlayer;
}

/** Plays a game's sounds as they arrive. What cannot be played now is dropped, so none is late. */
export class Speaker {
  private readonly files: SoundFiles;
  private readonly loops: LoopPlayer;
  private output: Output | undefined;
  private music: Music | null = null;
  private hasLoops = false;
  private readonly time: GameTime = { tick: 0, fps: 60, speed: 1 };
  /** When the tick last moved on, and whether the music may since have lost its place. */
  private tickedMs = -Infinity;
  private mayHaveJumped = true;
  private readonly slots = new Map<number, { pcm: Uint8Array; buffer?: AudioBuffer }>();
  private waiting: { sound: FileEvent; untilMs: number }[] = [];
  private volume = 0;
  private volumes: Volumes = { music: 1, effects: 1 };
  private hadGesture = false;
  private resumedMs = -Infinity;
  private musicTimer: number | undefined;

  constructor(onBroken: (file: string) => void) {
    this.files = new SoundFiles(onBroken);
    this.loops = new LoopPlayer(this.files);
    const onGesture = (): void => {
      this.hadGesture = true;
      this.resume();
    };
    // Game keys are stopped on their way up to the window, so this listens on their way down.
    for (const type of GESTURES) window.addEventListener(type, onGesture, { capture: true });
  }

  /** At 0 the audio clock stops, which holds the music in its place and costs no CPU. `speed` is that of the game's time. */
  setVolume(volume: number, speed: number): void {
    this.time.speed = speed;
    if (volume === this.volume) return;
    this.volume = volume;
    this.mayHaveJumped = true;
    if (this.output) this.output.master.gain.value = volume;
    if (volume === 0) return void this.output?.context.suspend();
    // What a seek has changed must not be heard for a moment as it was.
    this.keepGoing();
    if (this.output || this.hadGesture) this.resume();
  }

  setVolumes(volumes: Volumes): void {
    this.volumes = volumes;
    for (const [name, { gain }] of Object.entries(this.output?.buses ?? {}))
      gain.value = volumes[name as keyof Volumes];
  }

  /** Plays a short note at one of the volumes. */
  playSample(name: keyof Volumes): void {
    const output = this.open();
    output?.synth.tone(SAMPLE, output.buses[name]);
  }

  take(frame: Frame): void {
    const { stage, loops, tick, sounds } = frame;
    const { time } = this;
    this.files.take(frame);
    if (stage) {
      this.mayHaveJumped ||= stage.music?.startTick !== this.music?.startTick;
      [this.music, time.fps] = [stage.music, stage.fps];
    }
    if (loops) {
      this.loops.take(loops);
      this.hasLoops = loops.length > 0;
    }
    // Rollback goes back by less than this. After a rewind or a restart, the effects of another time are over.
    if (tick < time.tick - time.fps || frame.time?.seekTarget !== undefined)
      this.play({ type: "stop" });
    if (tick !== time.tick) {
      const nowMs = performance.now();
      const lostMs = nowMs - this.tickedMs - (1000 * (tick - time.tick)) / time.fps / time.speed;
      this.mayHaveJumped ||= tick < time.tick || Math.abs(lostMs) > STALL_MS / 2;
      [time.tick, this.tickedMs] = [tick, nowMs];
    }
    for (const sound of sounds) this.play(sound);
  }

  /** The part of a sound file that a pull is to ask for. */
  want(pull: number): Pull["want"] {
    return this.files.want(pull);
  }

  /** Starts or stops keeping the music going by a timer, for when the game waits and draws no frames. */
  playAlone(isOn: boolean): void {
    window.clearInterval(this.musicTimer);
    if (isOn) this.musicTimer = window.setInterval(() => this.keepGoing(), MUSIC_POLL_MS);
  }

  /** Called at each display frame. */
  keepGoing(): void {
    // Asking for the music's file makes it the next to be fetched, also while nothing can be heard.
    if (this.music && "file" in this.music) this.files.bufferOf(this.music.file);
    const output = (this.output || this.music || this.hasLoops) && this.open();
    if (!output) return;
    if (this.music || this.hasLoops) claimSpeaker();
    output.music.follow(this.music, this.time, this.mayHaveJumped);
    this.mayHaveJumped = false;
    this.loops.keepGoing(output.synth);
    const nowMs = performance.now();
    this.waiting = this.waiting.filter(
      ({ sound, untilMs }) => nowMs < untilMs && !this.playFile(output.synth, sound),
    );
  }

  /** Safari lets sound start, or go on after a call or a pause, only while a gesture is being handled. */
  private resume(): void {
    const context = this.open()?.context;
    if (!context) return;
    if (context.state !== "running") this.mayHaveJumped = true;
    this.resumedMs = performance.now();
    void context.resume();
  }

  private play(sound: SoundEvent): void {
    if (sound.type === "stop") {
      this.waiting = this.waiting.filter(
        (each) => (sound.name ?? each.sound.name) !== each.sound.name,
      );
      return this.output?.synth.stop(sound.name);
    }
    if (sound.type === "samples" && sound.pcm) this.slots.set(sound.slot, { pcm: sound.pcm });
    const output = this.open();
    if (!output) return;
    claimSpeaker();
    const { synth, context } = output;
    // Sounds would pile up in a context that stands still, and all play at the next gesture.
    if (context.state !== "running" && performance.now() - this.resumedMs > START_MS) return;
    if (sound.type === "tone") synth.tone(sound);
    else if (sound.type === "samples") this.playSamples(synth, sound);
    else if (!this.playFile(synth, sound) && this.waiting.length < MAX_WAITING) {
      const seconds = this.files.infoOf(sound.file)?.seconds ?? 0;
      this.waiting.push({ sound, untilMs: performance.now() + 1000 * seconds * LATENESS });
    }
  }

  private playSamples(synth: Synth, sound: SamplesEvent): void {
    const slot = this.slots.get(sound.slot);
    const buffer = slot && (slot.buffer ??= pcmToBuffer(slot.pcm, sound.rate));
    if (buffer) synth.samples(buffer, (sound.speed * sound.rate) / buffer.sampleRate, sound);
  }

  private playFile(synth: Synth, sound: FileEvent): boolean {
    const buffer = this.files.bufferOf(sound.file);
    if (buffer) synth.samples(buffer, sound.speed, sound);
    return !!buffer;
  }

  /** Browsers allow sound only after the first key press or click in the page. */
  private open(): Output | undefined {
    const isAllowed = this.hadGesture || navigator.userActivation.hasBeenActive;
    if (this.volume === 0 || !isAllowed) return undefined;
    if (this.output) return this.output;
    this.resumedMs = performance.now();
    const context = new AudioContext();
    const master = new GainNode(context, { gain: this.volume });
    master
      .connect(new DynamicsCompressorNode(context, { threshold: -6 }))
      .connect(context.destination);
    const bus = (gain: number): GainNode => {
      const node = new GainNode(context, { gain });
      node.connect(master);
      return node;
    };
    const buses = { music: bus(this.volumes.music), effects: bus(this.volumes.effects) };
    const synth = new Synth(context, buses.effects);
    const music = new MusicPlayer(synth, this.files, buses.music);
    return (this.output = { context, master, buses, synth, music });
  }
}

/** With any other type of session, an iPhone's silent switch mutes Web Audio. This type stops the player's own music, so a silent game does without it. */
function claimSpeaker(): void {
  const { audioSession } = navigator as { audioSession?: { type: string } };
  if (audioSession && audioSession.type !== "playback") audioSession.type = "playback";
}
