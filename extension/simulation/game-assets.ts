import { inflateSync, strFromU8 } from "fflate";
import { Font, Sprite, type Aseprite, type SoundFile } from "../engine";
import { allLayers, BYTES_PER_CELL, cellsIn, parseColor, toGlobalIds } from "../engine/tiled/data";
import type { TiledLayerData, TiledMapData, WithPicture } from "../engine/tiled/data";
import { DEFAULT_FPS } from "../protocol/limits";
import {
  bandsOf,
  swapRedBlue,
  WAV_HEADER_BYTES,
  type AsepriteParts,
  type Assets,
  type MapParts,
} from "../protocol/script";
import type { SoundFileInfo } from "../protocol/sounds";
import { openAseprite } from "./aseprite-import";
import { untimed } from "./game-call";
import type { AssetSource } from "./scope/bytes-baseline";
import { bytesOf } from "./state/contents";

type Data = ArrayBuffer | ArrayBufferView;

/** What a game got by importing a file. `file` stays the same while that is edited, and `hash` while it is moved. */
export interface Import {
  file: string;
  hash: string;
  value: object;
  /** The keys that older saves may have for it, since it is imported in another spelling than its own. */
  oldKeys?: string[];
  /** For plain data, what a save gets in its place once it is gone. */
  standIn?: object;
}

/**
 * The pictures, sounds, fonts and maps of one run of a script, which gets them from "framepull/assets".
 *
 * A picture is decoded into the pixels that the last version of the code had for the same file. So the
 * history holds one copy of it, however often it is edited, and going back decodes the older picture again.
 */
export class GameAssets {
  readonly imports: Import[] = [];
  /** By their `file`. */
  readonly sounds = new Map<string, { info: SoundFileInfo; value: SoundFile }>();
  /** Set once an import has turned milliseconds into ticks at `fps`. */
  usesFps = false;
  private readonly decoded = new Map<string, Sprite | Data>();
  private readonly sources = new Map<object, AssetSource>();

  constructor(
    readonly deflated: Assets = {},
    private previous?: GameAssets,
    readonly fps: number = DEFAULT_FPS,
  ) {
    // A package that does not run again still has its sounds.
    for (const [file, sound] of previous?.sounds ?? []) {
      if (sound.info.hash in deflated) this.sounds.set(file, sound);
    }
  }

  /** Tells whether two versions of the code have the same assets, but for the colours of their pictures. No state need follow those. */
  get outline(): string {
    const pictures = this.imports.filter(({ value }) => value instanceof Sprite);
    const bands = new Set(pictures.flatMap(({ hash }) => hash.split(" ")));
    return [
      ...pictures.map(
        ({ file, value }) => `${file} ${(value as Sprite).width} ${(value as Sprite).height}`,
      ),
      ...Object.keys(this.deflated).filter((hash) => !bands.has(hash)),
    ].join();
  }

  /** The arrays that it keeps in memory. Other versions of the code may keep the same ones. */
  get held(): Data[] {
    return [...Object.values(this.deflated), ...(this.sources.keys() as Iterable<Data>)];
  }

  /** Undefined for data that is no asset, or that the script has painted on. */
  readonly sourceOf = (data: object): AssetSource | undefined => {
    const source = this.sources.get(data);
    return source && source.hash === Sprite.stampOf(data) ? source : undefined;
  };

  text(hash: string): string {
    return strFromU8(inflateSync(this.deflated[hash]));
  }

  /** Lets go of the last version, once the script has run. */
  settle(): void {
    this.previous = undefined;
  }

  readonly loaders = {
    noteOldKey: (key: string, old: string): void => {
      for (const each of this.imports)
        if (each.file.startsWith(key)) (each.oldKeys ??= []).push(old);
    },
    /** `hash` has one word for each band. */
    loadSprite: (file: string, width: number, height: number, hash: string): Sprite => {
      const sprite = this.spriteFor(file, width, height, hash);
      this.fill(sprite.data, hash, (into, stamp) => this.decodeBands(hash, into, stamp));
      return this.note(file, hash, sprite);
    },

    /** Each picture counts as an import of its own, so saved data finds it by its frame's number, whatever its size. */
    loadAseprite: (file: string, hash: string): Aseprite => {
      const parts: AsepriteParts = untimed(() => JSON.parse(this.text(hash)));
      const idOf = (name: string): string => file + encodeURIComponent(` (${name})`);
      this.usesFps = true;
      return openAseprite(parts, {
        deflated: this.deflated,
        fps: this.fps,
        decode: (name, stamp, decode) => {
          const sprite = this.spriteFor(idOf(name), parts.width, parts.height, stamp);
          this.fill(sprite.data, stamp, decode);
          return sprite;
        },
        note: (name, stamp, sprite) => this.note(idOf(name), stamp, sprite),
        noteData: (name, value, standIn) =>
          this.note(idOf(name), `${hash} ${name}`, value, standIn),
      });
    },

    /** With `hasSamples` it is a short WAV of 16 bits, whose channels are mixed into `data`. */
    loadSound: (about: Omit<SoundFileInfo, "bytes">, hasSamples: boolean): SoundFile => {
      const { file, hash, seconds, rate, channels } = about;
      const value = { file, duration: seconds };
      if (hasSamples) {
        const mix = ({ buffer }: Uint8Array): void => {
          const pcm = new Int16Array(
            inflateSync(this.deflated[hash]).slice(WAV_HEADER_BYTES).buffer,
          );
          const data = new Float32Array(buffer);
          for (let at = 0; at < data.length; at++) {
            data[at] = Math.round((pcm[at * channels] + pcm[(at + 1) * channels - 1]) / 2) / 32768;
          }
        };
        const data = this.reuse(
          hash,
          hash,
          () => new Float32Array(Math.round(seconds * rate)),
          mix,
        );
        Object.assign(value, { rate, data });
      }
      this.sounds.set(file, { info: { ...about, bytes: this.deflated[hash].length }, value });
      return this.note(file, hash, value);
    },

    /** A .ttf has only the letters that the game needs, so `fileHash` is what finds it after a move. */
    loadFont: (file: string, hash: string, fileHash: string = hash): Font =>
      this.note(
        file,
        fileHash,
        new Font(this.reuse(hash, hash, () => inflateSync(this.deflated[hash]))),
      ),

    loadMap: (file: string, hash: string, pictures: Sprite[]): TiledMapData => {
      const map: TiledMapData = untimed(() => JSON.parse(this.text(hash)));
      const tiles = map.tilesets.flatMap((tileset) => tileset.tiles ?? []);
      for (const part of [...map.tilesets, ...tiles, ...allLayers(map.layers)] as (WithPicture &
        MapParts)[]) {
        const { pictureIndex, cellsHash, transparentcolor } = part;
        delete part.pictureIndex;
        delete part.cellsHash;
        if (cellsHash) this.loadCells(part as TiledLayerData, file, cellsHash);
        if (pictureIndex === undefined) continue;
        const picture = pictures[pictureIndex];
        part.sprite = transparentcolor
          ? this.withoutColor(picture, parseColor(transparentcolor).color)
          : picture;
      }
      return this.note(file, hash, map);
    },
  };

  private note<Value extends object>(
    file: string,
    hash: string,
    value: Value,
    standIn?: object,
  ): Value {
    this.imports.push({ file, hash, value, standIn });
    return value;
  }

  private spriteFor(name: string, width: number, height: number, stamp: string): Sprite {
    const key = `${name} ${width} ${height}`;
    const last = (this.decoded.get(key) ?? this.previous?.decoded.get(key)) as Sprite | undefined;
    const held = last && Sprite.stampOf(last.data);
    // Pixels that the game has painted on belong to its state, and two copies of a package have the same ids.
    const isFree = last && (this.decoded.has(key) ? held === stamp : typeof held === "string");
    const sprite = isFree ? last.slice(0, 0, width, height) : new Sprite(width, height);
    this.decoded.set(key, sprite);
    return sprite;
  }

  /** Pixels of the colour `hidden` become transparent. */
  private decodeBands(hash: string, into: Uint8Array, stamp: unknown, hidden: number = -1): void {
    const [wanted, held] = [hash.split(" "), typeof stamp === "string" ? stamp.split(" ") : []];
    bandsOf(new Uint32Array(into.buffer)).forEach((band, index) => {
      if (wanted[index] === held[index]) return;
      inflateSync(this.deflated[wanted[index]], { out: bytesOf(band) });
      // A sprite's 0xAARRGGBB has its blue first.
      for (let at = 0; at < band.length; at++) {
        const pixel = band[at] | 0;
        const color = swapRedBlue(pixel);
        band[at] = color === hidden ? 0 : (pixel & 0xff000000) | color;
      }
    });
  }

  /** A layer's `data`, as Tiled's JSON has it, would take several times the room, and is made only if the game reads it. */
  private loadCells(layer: TiledLayerData, file: string, hash: string): void {
    const make = (): ArrayBuffer => new ArrayBuffer(layer.width! * layer.height! * BYTES_PER_CELL);
    const cells = cellsIn(this.reuse(`${file} ${layer.id} ${hash}`, hash, make));
    let ids: number[] | undefined;
    Object.defineProperties(layer, {
      cells: { value: cells },
      data: { get: () => (ids ??= toGlobalIds(cells)), enumerable: true },
    });
  }

  /** Other users of the picture still see that colour. */
  private withoutColor(picture: Sprite, color: number): Sprite {
    const { file, hash } = this.imports.find(({ value }) => value === picture)!;
    const [name, wanted] = [file, hash].map((word) => `${word} without ${color}`);
    const sheet = this.spriteFor(name, picture.width, picture.height, wanted);
    this.fill(sheet.data, wanted, (into, stamp) => this.decodeBands(hash, into, stamp, color));
    return sheet;
  }

  /** Data that never changes, which the last version may have decoded already. */
  private reuse<Value extends Data>(
    key: string,
    hash: string,
    make: () => Value,
    decode?: AssetSource["decode"],
  ): Value {
    const data =
      ((this.decoded.get(key) ?? this.previous?.decoded.get(key)) as Value | undefined) ?? make();
    this.decoded.set(key, data);
    this.fill(data, hash, decode);
    return data;
  }

  private fill(
    data: Data,
    hash: string,
    decode: AssetSource["decode"] = (into) => inflateSync(this.deflated[hash], { out: into }),
  ): void {
    const stamp = Sprite.stampOf(data);
    if (stamp !== hash) untimed(() => decode(bytesOf(data), stamp));
    Sprite.stamp(data, hash);
    this.sources.set(data, { hash, decode });
  }
}
