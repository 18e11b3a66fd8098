// An effect's volume is that of its loudest tone. A file has a volume only for each tone, so the editor scales them together.
import type { Tone } from "../../../extension/engine";
import { toTone } from "../../../extension/simulation/context/sound-checks";

/** How many decibels a tone can be set below or above the loudest of the others. */
export const MIX_RANGE = 30;

const volumesOf = (tones: readonly Tone[]): number[] => tones.map((tone) => toTone(tone).volume);

export const volumeOf = (tones: readonly Tone[]): number => Math.max(0, ...volumesOf(tones));

/** Gives the tones volumes in these proportions, of which the loudest is `volume`. */
function scaled(tones: readonly Tone[], shares: number[], volume: number): Tone[] {
  const most = Math.max(...shares);
  return tones.map((tone, at) => {
    // Three digits keep the mix of a very quiet effect, and the file readable.
    const own = Number((most > 0 ? (volume * shares[at]) / most : volume).toPrecision(3));
    return own === toTone(tone).volume ? tone : { ...tone, volume: own };
  });
}

export function withVolume(tones: readonly Tone[], volume: number): Tone[] {
  return scaled(tones, volumesOf(tones), volume);
}

/** How many decibels louder a tone is than the loudest of the others. */
export function mixOf(tones: readonly Tone[], index: number): number {
  return 20 * Math.log10(toTone(tones[index]).volume / volumeOf(tones.toSpliced(index, 1))) || 0;
}

/** The effect's volume stays as it is. */
export function withMix(tones: readonly Tone[], index: number, decibels: number): Tone[] {
  const others = volumeOf(tones.toSpliced(index, 1));
  const shares = volumesOf(tones).map((volume) => (others > 0 ? volume / others : 1));
  return scaled(tones, shares.with(index, 10 ** (decibels / 20)), volumeOf(tones));
}
