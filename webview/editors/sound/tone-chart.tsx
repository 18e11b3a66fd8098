import type { VNode } from "preact";
import type { ToneEvent } from "../../../extension/protocol/sounds";
import { HIGHEST_HERTZ, LOWEST_HERTZ } from "./variations";

const OCTAVES = [55, 110, 220, 440, 880, 1760, 3520];

/** From 0 at the top to 100, with room above and below. */
const heightOf = (hertz: number): number =>
  92 -
  (84 * Math.log(Math.max(hertz, LOWEST_HERTZ) / LOWEST_HERTZ)) /
    Math.log(HIGHEST_HERTZ / LOWEST_HERTZ);

interface ChartProps {
  tones: ToneEvent[];
  current: number;
  /** Another number starts the playhead again. */
  plays: number;
  onChoose(index: number): void;
}

/** Each tone as a band that follows its pitch through time, and is as thick as it is loud. */
export function ToneChart({ tones, current, plays, onChoose }: ChartProps): VNode {
  const length = Math.max(...tones.map(({ delay, duration }) => delay + duration), 0.01);
  const seconds = 2 ** Math.ceil(Math.log2(Math.max(length, 0.25)));
  const band = ({
    fromHertz,
    toHertz,
    delay,
    duration,
    attack,
    release,
    volume,
  }: ToneEvent): string => {
    const squeeze = Math.min(1, duration / (attack + release || 1));
    const corners = [0, attack * squeeze, duration - release * squeeze, duration].map(
      (time, at) => ({
        x: (100 * (delay + time)) / seconds,
        y: heightOf(fromHertz * (toHertz / fromHertz) ** (time / (duration || 1))),
        half: at % 3 === 0 ? 0.4 : 0.8 + 9 * volume,
      }),
    );
    return [
      ...corners.map(({ x, y, half }) => `${x},${y - half}`),
      ...corners.reverse().map(({ x, y, half }) => `${x},${y + half}`),
    ].join(" ");
  };
  return (
    <div class="chart">
      <svg
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        role="img"
        aria-label="The tones' pitches over time"
      >
        {OCTAVES.map((hertz) => (
          <line x1={0} x2={100} y1={heightOf(hertz)} y2={heightOf(hertz)} />
        ))}
        {tones.map((tone, at) => (
          <polygon
            class={`voice-${at % 8}`}
            aria-current={at === current}
            points={band(tone)}
            onPointerDown={() => onChoose(at)}
          />
        ))}
      </svg>
      {OCTAVES.filter((_, at) => at % 2 === 1).map((hertz) => (
        <span style={{ top: `${heightOf(hertz)}%` }}>{hertz} Hz</span>
      ))}
      <span class="end">{seconds} s</span>
      {plays > 0 && (
        <div key={plays} class="playhead sweep" style={{ animationDuration: `${seconds}s` }} />
      )}
    </div>
  );
}
