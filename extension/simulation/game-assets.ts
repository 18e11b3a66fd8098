import { inflateSync, strFromU8 } from "fflate";
import { Sprite, type Samples } from "../engine";
import type { TiledMapData } from "../engine/tiled-data";
import type { Assets } from "../protocol/script";
import type { AssetSource } from "./scope/bytes-baseline";
import { bytesOf } from "./state/contents";

/**
 * The pictures, sounds and maps of one run of a script, which gets them from "framepull/assets".
 *
 * A picture is decoded into the pixels that the last version of the code had for the same file. So the
 * history holds one copy of it, however often it is edited, and going back decodes the older picture again.
 */
export class GameAssets {
  private readonly decoded = new Map<string, Sprite | Samples>();
  private readonly sources = new Map<object, AssetSource>();

  constructor(
    readonly deflated: Assets = {},
    private previous?: GameAssets,
  ) {}

  /** Tells whether two versions of the code have the same assets. */
  get hashes(): string {
    return Object.keys(this.deflated).join();
  }

  /** The arrays that it keeps in memory. Other versions of the code may keep the same ones. */
  get held(): ArrayBufferView[] {
    return [...Object.values(this.deflated), ...(this.sources.keys() as Iterable<ArrayBufferView>)];
  }

  /** Undefined for data that is no asset, or that the script has painted on. */
  sourceOf(data: object): AssetSource | undefined {
    const source = this.sources.get(data);
    return source && source.hash === Sprite.stampOf(data) ? source : undefined;
  }

  text(hash: string): string {
    return strFromU8(inflateSync(this.deflated[hash]));
  }

  /** Lets go of the last version, once the script has run. */
  settle(): void {
    this.previous = undefined;
  }

  readonly loaders = {
    loadSprite: (file: string, width: number, height: number, hash: string): Sprite => {
      const key = `${file} ${width} ${height}`;
      const last = this.previous?.decoded.get(key) as Sprite | undefined;
      // Pixels that the game has painted on belong to its state.
      const isFree = last && typeof Sprite.stampOf(last.data) === "string";
      const sprite = isFree ? last.slice(0, 0, width, height) : new Sprite(width, height);
      this.fill(sprite.data, hash, (into) => inflateSync(this.deflated[hash], { out: into }));
      this.decoded.set(key, sprite);
      return sprite;
    },

    loadSamples: (rate: number, length: number, hash: string): Samples => {
      const data =
        (this.previous?.decoded.get(hash)?.data as Float32Array) ?? new Float32Array(length);
      this.fill(data, hash, ({ buffer }) => {
        const values = new Int16Array(inflateSync(this.deflated[hash]).slice().buffer);
        new Float32Array(buffer).set(Float32Array.from(values, (value) => value / 32768));
      });
      this.decoded.set(hash, { rate, data });
      return { rate, data };
    },

    /** `attach` gives the map's tilesets their pictures. */
    loadMap: (hash: string, attach: (map: TiledMapData) => void): TiledMapData => {
      const map: TiledMapData = JSON.parse(this.text(hash));
      attach(map);
      for (const { sprite, transparentcolor } of map.tilesets) {
        if (sprite && transparentcolor) erase(sprite, parseInt(transparentcolor.slice(-6), 16));
      }
      return map;
    },
  };

  private fill(data: ArrayBufferView, hash: string, decode: AssetSource["decode"]): void {
    if (Sprite.stampOf(data) !== hash) decode(bytesOf(data));
    Sprite.stamp(data, hash);
    this.sources.set(data, { hash, decode });
  }
}

function erase(sheet: Sprite, color: number): void {
  for (let y = 0; y < sheet.height; y++) {
    for (let x = 0; x < sheet.width; x++) {
      if (sheet.getPixel(x, y) === color) sheet.setPixel(x, y, 0, 0);
    }
  }
}
