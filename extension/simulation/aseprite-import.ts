import { inflateSync } from "fflate";
import type { Aseprite, AsepriteLayer, Clip, Sprite } from "../engine";
import type { AsepriteParts, Assets } from "../protocol/script";

type Decode = (into: Uint8Array) => void;

/** What `GameAssets` does for an Aseprite file. `name` tells one of its pictures from the others, as in "frame 3". */
interface Keeper {
  deflated: Assets;
  fps: number;
  /** Gives a sprite that holds the picture with this hash. */
  decode(name: string, hash: string, decode: Decode): Sprite;
  /** Lets saved data refer to a sprite. */
  note(name: string, hash: string, sprite: Sprite): Sprite;
  /** The same for a clip or one of its lists. A save gets `standIn` for it if a later version of the file lacks it. */
  noteData<Value extends object>(name: string, value: Value, standIn: Value): Value;
}

/** Pictures are decoded in their order, so most are in the same pack as the one before. */
let lastPack: { hash: string; bytes: Uint8Array } | undefined;

/** Makes what a game gets by importing an Aseprite file. */
export function openAseprite(parts: AsepriteParts, keeper: Keeper): Aseprite {
  const { deflated, fps, decode, note, noteData } = keeper;
  const pictures = parts.packs.flatMap(([pack, count]) =>
    Array.from({ length: count }, (_, place) => ({
      hash: `${pack}.${place}`,
      read: reader(deflated[pack], pack, place, count),
    })),
  );
  const frames = parts.frames.map((number, at) => {
    const [name, { hash, read }] = [`frame ${at}`, pictures[number]];
    return note(name, hash, decode(name, hash, read));
  });
  // Most layers are empty or still in many frames, so their equal pictures share their pixels.
  const shared: Sprite[] = [];
  const layerFrame = (name: string, number: number): Sprite => {
    const { hash, read } = pictures[number];
    const first = shared[number];
    const sprite = first?.slice(0, 0, first.width, first.height) ?? decode(name, hash, read);
    return note(name, hash, (shared[number] = sprite));
  };
  const layers = parts.layers.map(([name, about, numbers]): [string, AsepriteLayer] => {
    const frames = numbers?.map((number, at) => layerFrame(`frame ${at} of ${name}`, number));
    return [name, frames ? { ...about, frames } : withoutFrames(name, about)];
  });
  // An animator holds a clip's lists, so saved data must be able to refer to those too.
  const clipOf = (name: string, frames: number[], loop: boolean): Clip => {
    const ticks = frames.map((frame) => (parts.durations[frame] * fps) / 1000);
    noteData(`the frames of ${name}`, frames, [0]);
    noteData(`the ticks of ${name}`, ticks, [1]);
    return noteData(name, { frames, ticks, loop }, { frames: [0], ticks: [1], loop });
  };
  return {
    frames,
    tags: Object.fromEntries(
      parts.tags.map(([name, ...clip]) => [name, clipOf(`the tag ${name}`, ...clip)]),
    ),
    clip: clipOf("its clip", [...frames.keys()], true),
    layers: Object.fromEntries(layers),
    slices: Object.fromEntries(
      parts.slices.map(([name, keys]) => [name, keys.map((key) => key ?? undefined)]),
    ),
  };
}

function reader(deflated: Uint8Array, hash: string, place: number, count: number): Decode {
  return (into) => {
    if (count === 1) return void inflateSync(deflated, { out: into });
    if (lastPack?.hash !== hash) {
      const out = new Uint8Array(count * into.length);
      lastPack = { hash, bytes: inflateSync(deflated, { out }) };
    }
    into.set(lastPack.bytes.subarray(place * into.length, (place + 1) * into.length));
  };
}

function withoutFrames(name: string, about: object): AsepriteLayer {
  return Object.defineProperty(about as AsepriteLayer, "frames", {
    get() {
      throw new Error(
        `The layer "${name}" was built without its frames, since the game's code does not mention "layers".`,
      );
    },
  });
}
