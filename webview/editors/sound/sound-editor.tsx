import type { VNode } from "preact";
import { withFields } from "../../../extension/editing/patch";
import type { Tone, Tones } from "../../../extension/engine";
import { clamp } from "../../../extension/engine/geometry";
import { WAVES } from "../../../extension/engine/sound/sound";
import { MAX_SOUND_SECONDS, MAX_TONES } from "../../../extension/protocol/limits";
import { toTone } from "../../../extension/simulation/context/sound-checks";
import { EFFECTS } from "../../../extension/simulation/context/sound-effects";
import { ActionButton, type Action } from "../shell/actions";
import { speaker } from "../shell/audio";
import { Section, Slider } from "../shell/fields";
import type { Editor, Parts } from "../shell/shell";
import type { Store } from "../shell/store";
import { ToneChart } from "./tone-chart";
import { HIGHEST_HERTZ, mutate, randomTones, tidy } from "./variations";
import { MIX_RANGE, mixOf, volumeOf, withMix, withVolume } from "./volume";

/** While a slider moves, the effect begins again no more often than this, or only its first click would be heard. */
const REPLAY_MS = 160;
/** Times are on a cubic scale, since the short ones need the finest steps. */
const TIME_POWER = 3;

/** In octaves. It counts from an A, so that every fourth step is a true note. */
const PITCH_RANGE = { min: Math.log2(27.5), max: Math.log2(HIGHEST_HERTZ), step: 1 / 48 };

interface Sliding {
  label: string;
  isDisabled: boolean;
  onChange(value: number): void;
  onEnd(): void;
  onCancel(): void;
}

const titled = (name: string): string =>
  name[0].toUpperCase() + name.slice(1).replace(/[A-Z]/, " $&");

export class SoundEditor implements Editor {
  private chosen = 0;
  private plays = 0;
  private playedMs = -Infinity;
  private replay: number | undefined;

  constructor(private readonly store: Store<Tones>) {}

  render(): Parts {
    const { store, current } = this;
    const { tones } = store.content;
    const isDisabled = store.isLocked;
    const whole = tones.map((tone) => toTone(tone));
    const choose = (index: number): void => {
      this.chosen = index;
      store.redraw();
    };
    const presets = Object.entries(EFFECTS).map(([name, preset], at): Action => {
      const label = titled(name);
      return {
        label,
        key: String(at + 1),
        isDisabled,
        run: () => this.replace(label, preset.map(tidy)),
      };
    });
    const toneActions: Action[] = [
      {
        label: "Add Tone",
        icon: "add",
        key: "N",
        isDisabled: isDisabled || tones.length >= MAX_TONES,
        run: () => this.addTone(),
      },
      {
        label: "Delete Tone",
        icon: "trash",
        key: "Delete",
        isDisabled: isDisabled || tones.length < 2,
        run: () => this.replace("Delete Tone", tones.toSpliced(current, 1)),
      },
    ];
    return {
      toolbar: [
        [{ label: "Play", icon: "play", key: "Space", run: () => this.play() }],
        [
          {
            label: "Randomise",
            key: "R",
            hint: "Makes up a new effect.",
            isDisabled,
            run: () => this.replace("Randomise", randomTones(Math.random)),
          },
          {
            label: "Mutate",
            key: "M",
            hint: "Varies this one a little.",
            isDisabled,
            run: () => this.replace("Mutate", mutate(tones, Math.random)),
          },
        ],
        [this.volumeControl()],
      ],
      shortcuts: [...presets, ...toneActions],
      main: [
        <div class="presets" role="group" aria-label="Presets">
          {presets.map((action) => (
            <ActionButton action={action} />
          ))}
        </div>,
        <ToneChart tones={whole} current={current} plays={this.plays} onChoose={choose} />,
      ],
      side: [
        <Section title="Tones" actions={toneActions}>
          <div class="row wrap">
            {tones.map((_, at) => (
              <button
                class={`chip voice-${at % 8}`}
                aria-label={`Tone ${at + 1}`}
                aria-pressed={at === current}
                onClick={() => choose(at)}
              >
                {at + 1}
              </button>
            ))}
          </div>
          {tones[current] && this.pitchControls(tones[current])}
          {tones.length > 1 && this.mixControl()}
        </Section>,
        tones[current] && (
          <Section title="Time and pan">{this.timeControls(tones[current])}</Section>
        ),
      ],
      status: (
        <span>{`${Math.max(0, ...whole.map(({ delay, duration }) => delay + duration)).toFixed(2)} s`}</span>
      ),
    };
  }

  private get current(): number {
    return Math.max(Math.min(this.chosen, this.store.content.tones.length - 1), 0);
  }

  /** It stops short of silence, which would lose the tones' mix. */
  private volumeControl(): VNode {
    const volume = volumeOf(this.store.content.tones);
    return (
      <div class="volume">
        <Slider
          {...this.slidingAll("Volume", withVolume)}
          hint="How loud the whole effect is"
          min={0.01}
          max={1}
          step={0.01}
          value={volume}
          text={`${Math.round(volume * 100)}%`}
        />
      </div>
    );
  }

  private mixControl(): VNode {
    const decibels = Math.round(
      clamp(mixOf(this.store.content.tones, this.current), -MIX_RANGE, MIX_RANGE),
    );
    return (
      <Slider
        {...this.slidingAll("Mix", (tones, to) => withMix(tones, this.current, to))}
        hint="How this tone compares with the loudest of the others"
        min={-MIX_RANGE}
        max={MIX_RANGE}
        step={1}
        value={decibels}
        text={decibels === 0 ? "even" : `${decibels > 0 ? "+" : ""}${decibels} dB`}
      />
    );
  }

  private pitchControls(tone: Tone): VNode[] {
    const { wave, fromHertz, toHertz } = toTone(tone);
    const pitch = (label: string, name: "pitch" | "slideTo", hertz: number): VNode => {
      const own = tone[name] ?? (name === "slideTo" ? "none" : undefined);
      return (
        <Slider
          {...PITCH_RANGE}
          {...this.sliding(label, (to) => ({ [name]: 2 ** to }))}
          value={Math.log2(hertz)}
          text={typeof own === "string" ? own : `${Math.round(hertz)} Hz`}
        />
      );
    };
    const noSlide: Action = {
      label: "No Slide",
      icon: "close",
      isDisabled: this.store.isLocked || tone.slideTo === undefined,
      run: () => {
        this.change({ slideTo: undefined });
        this.store.commit("No Slide");
      },
    };
    const waves = WAVES.map((each): Action => {
      const run = (): void => {
        this.change({ wave: each });
        this.store.commit("Wave");
      };
      return {
        label: titled(each),
        icon: each,
        isOn: each === wave,
        isDisabled: this.store.isLocked,
        run,
      };
    });
    return [
      <div class="field">
        <span>Wave</span>
        {waves.map((action) => (
          <ActionButton action={action} />
        ))}
      </div>,
      pitch("Pitch", "pitch", fromHertz),
      <div class="row">
        {pitch("Slide to", "slideTo", toHertz)}
        <ActionButton action={noSlide} />
      </div>,
    ];
  }

  private timeControls(tone: Tone): VNode[] {
    const whole = toTone(tone);
    const { pan = 0 } = whole;
    const times = { duration: "Length", attack: "Fade in", release: "Fade out", delay: "Delay" };
    return [
      ...(Object.entries(times) as [keyof typeof times, string][]).map(([name, label]) => (
        <Slider
          {...this.sliding(label, (to) => ({ [name]: MAX_SOUND_SECONDS * to ** TIME_POWER }))}
          min={name === "duration" ? 0.1 : 0}
          max={1}
          step={0.005}
          value={(whole[name] / MAX_SOUND_SECONDS) ** (1 / TIME_POWER)}
          text={
            whole[name] < 1 ? `${Math.round(whole[name] * 1000)} ms` : `${whole[name].toFixed(1)} s`
          }
        />
      )),
      <Slider
        {...this.sliding("Pan", (to) => ({ pan: to }))}
        min={-1}
        max={1}
        step={0.1}
        value={pan}
        text={pan === 0 ? "middle" : String(pan)}
      />,
    ];
  }

  /** For a slider that sets fields of the current tone. */
  private sliding(label: string, fields: (value: number) => Tone): Sliding {
    return this.slidingAll(label, (tones, value) => this.withCurrent(tones, fields(value)));
  }

  private slidingAll(
    label: string,
    change: (tones: readonly Tone[], value: number) => Tone[],
  ): Sliding {
    const { store } = this;
    return {
      label,
      isDisabled: store.isLocked,
      onChange: (value) => this.preview((tones) => change(tones, value)),
      onEnd: () => store.commit(label),
      onCancel: () => store.cancel(),
    };
  }

  private withCurrent(tones: readonly Tone[], fields: Tone): Tone[] {
    return tones.with(this.current, withFields(tones[this.current], tidy(fields)));
  }

  private change(fields: Tone): void {
    this.preview((tones) => this.withCurrent(tones, fields));
  }

  private preview(change: (tones: readonly Tone[]) => Tone[]): void {
    this.store.preview((sound) => ({ ...sound, tones: change(sound.tones) }));
    clearTimeout(this.replay);
    this.replay = window.setTimeout(
      () => this.play(),
      this.playedMs + REPLAY_MS - performance.now(),
    );
  }

  private replace(label: string, tones: readonly Tone[]): void {
    this.store.edit(label, (sound) => ({ ...sound, tones }));
    this.play();
  }

  /** The new tone follows the current one, a fifth higher. */
  private addTone(): void {
    const { tones } = this.store.content;
    const model = tones[this.current] ?? {};
    const { fromHertz, toHertz, delay, duration } = toTone(model);
    const slide = model.slideTo === undefined ? {} : { slideTo: toHertz * 1.5 };
    this.chosen = tones.length;
    this.replace("Add Tone", [
      ...tones,
      tidy({
        ...model,
        ...slide,
        pitch: fromHertz * 1.5,
        delay: Math.min(delay + duration, MAX_SOUND_SECONDS),
      }),
    ]);
  }

  private play(): void {
    const synth = speaker();
    synth.stop();
    for (const tone of this.store.content?.tones ?? []) synth.tone(toTone(tone));
    this.playedMs = performance.now();
    this.plays++;
    this.store.redraw();
  }
}
