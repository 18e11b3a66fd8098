// Turns an Aseprite file into the module that a game imports. A save draws only the pictures that it has changed.
import * as describe from "../assets/aseprite/describe";
import type { AsepriteDocument, Layer } from "../assets/aseprite/document";
import { planOf, type Plan } from "../assets/aseprite/plan";
import { readAseprite } from "../assets/aseprite/read";
import { checkWork, Renderer } from "../assets/aseprite/render";
import type { AsepriteParts, Assets } from "../protocol/script";
import { addAsset, moduleText, type AssetModule } from "./asset-modules";
import { digest, fileId } from "./file-key";
import type { UsedLayers } from "./used-layers";

/** Small pictures share an asset of about this many pixels, in which they compress better than they would alone. */
const PACK_PIXELS = 64 * 1024;

/** For the assets of a file's last version: by the keys of the pictures in a pack, the hash of that pack. */
const knownPacks = new WeakMap<Assets, Map<string, string>>();

/** `known` are the assets of the file's last version. */
export function asepriteModule(
  bytes: Buffer,
  file: string,
  used: UsedLayers,
  known: Assets = {},
): AssetModule {
  const document = readAseprite(bytes);
  const { width, height, frames } = document;
  const [tags, slices] = [describe.describeTags(document), describe.describeSlices(document)];
  const names = describe.namedLayers(document);
  const drawn = [...names].filter(([, name]) => used === "all" || used.includes(name));
  describe.checkCount("the layers that the game uses", drawn.length * frames.length);

  const pictures = new Pictures(document);
  const ofFrames = pictures.add();
  // Each frame has pixels of its own in the game, even where it is the same as another.
  checkWork(document, ofFrames.map(pictures.planAt), "its frames");
  const ofLayers = new Map(drawn.map(([layer]) => [layer, pictures.add(layer)]));
  if (drawn.length > 0) {
    const all = [...ofFrames, ...new Set([...ofLayers.values()].flat())];
    checkWork(document, all.map(pictures.planAt), "its frames and the layers that the game uses");
  }

  const assets: Assets = {};
  const parts: AsepriteParts = {
    width,
    height,
    packs: pictures.pack(assets, known),
    frames: ofFrames,
    durations: frames.map(({ ms }) => ms),
    tags,
    slices,
    layers: [...names].map(([layer, name]) => [
      name,
      describe.describeLayer(layer, names),
      ofLayers.get(layer) ?? null,
    ]),
  };
  const hash = addAsset(assets, Buffer.from(JSON.stringify(parts)));
  const text = [...[...tags, ...slices].map(([name]) => name), ...drawn.map(([, name]) => name)];
  const contents = moduleText(`loadAseprite("${fileId(file)}", "${hash}")`);
  return { contents, assets, text: text.join() };
}

/** The different pictures of one document. Each has a key, which is a hash of all that it is drawn from. */
class Pictures {
  private readonly all: { key: string; plan: Plan }[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly digests = new Map<object, string>();

  constructor(private readonly document: AsepriteDocument) {}

  readonly planAt = (number: number): Plan => this.all[number].plan;

  /** Adds the whole picture of each frame, or that of one layer, and returns their numbers. */
  add(layer?: Layer): number[] {
    const { document, all, numbers } = this;
    const { width, height, bytesPerPixel, transparentIndex } = document;
    return document.frames.map((frame) => {
      const plan = planOf(document, frame, layer);
      const hasPalette = bytesPerPixel === 1 && plan.steps.length > 0;
      const colors = hasPalette ? [plan.palette, transparentIndex] : bytesPerPixel;
      const key = digest(this.toText([width, height, colors, plan.base, plan.steps]));
      if (!numbers.has(key)) numbers.set(key, all.push({ key, plan }) - 1);
      return numbers.get(key)!;
    });
  }

  /** Draws the pictures into assets, in the order of their numbers. */
  pack(assets: Assets, known: Assets): AsepriteParts["packs"] {
    const area = this.document.width * this.document.height;
    const usual = Math.ceil(PACK_PIXELS / area);
    const renderer = new Renderer(this.document);
    const [before, now] = [knownPacks.get(known), new Map<string, string>()];
    const packs: AsepriteParts["packs"] = [];
    let start = 0;
    this.all.forEach(({ key }, at) => {
      // The keys decide where a pack ends, so the packs that come after a new frame stay as they were.
      const isLast = at === this.all.length - 1 || at + 1 - start === 2 * usual;
      if (!isLast && parseInt(key.slice(0, 8), 16) % usual > 0) return;
      const members = this.all.slice(start, (start = at + 1));
      const keys = members.map((each) => each.key).join();
      let hash = before?.get(keys);
      if (hash) assets[hash] = known[hash];
      else {
        const pixels = new Int32Array(members.length * area);
        members.forEach(({ plan }, place) =>
          renderer.draw(plan, pixels.subarray(place * area, (place + 1) * area)),
        );
        hash = addAsset(assets, new Uint8Array(pixels.buffer), known);
      }
      now.set(keys, hash);
      packs.push([hash, members.length]);
    });
    knownPacks.set(assets, now);
    return packs;
  }

  /** JSON, in which each array of bytes or colours is its hash. */
  private toText(value: unknown): string {
    const { digests } = this;
    const hashed = (data: NodeJS.ArrayBufferView): string =>
      digests.get(data) ?? digests.set(data, digest(data)).get(data)!;
    const plain = (part: unknown): unknown => {
      if (ArrayBuffer.isView(part)) return hashed(part as Uint8Array);
      return typeof part === "object" && part ? Object.values(part).map(plain) : part;
    };
    return JSON.stringify(plain(value));
  }
}
