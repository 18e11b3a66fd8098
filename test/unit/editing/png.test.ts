import assert from "node:assert/strict";
import { crc32, deflateSync } from "node:zlib";
import { createCanvas, loadImage } from "@napi-rs/canvas";
import fc from "fast-check";
import { openFile, saveFile } from "../../../extension/assets/editable/formats";
import { toPixel } from "../../../extension/editing/contents";
import { allCells, toGrid } from "../../../extension/editing/grid";
import { holds } from "../support/seeded";
import { applyAll, spriteEdit, withCell } from "./arbitraries";

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), Buffer.from(data)]);
  const number = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  return Buffer.concat([number(body.length - 4), body, number(crc32(body))]);
}

/** A picture of one row. */
const png = (width, depth, type, row, ...chunks) =>
  Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", [0, 0, 0, width, 0, 0, 0, 1, depth, type, 0, 0, 0]),
    ...chunks,
    chunk("IDAT", deflateSync(Buffer.from([0, ...row]))),
    chunk("IEND", []),
  ]);

const OTHERS = [
  chunk("pHYs", [0, 0, 0, 9, 0, 0, 0, 9, 1]),
  chunk("tEXt", "Author\0私"),
  chunk("prVt", "mine"),
];
/** The first is transparent, and the last two are one colour. */
const PALETTE = [9, 9, 9, 1, 2, 3, 7, 7, 7, 7, 7, 7];
const INDEXED = png(
  4,
  2,
  3,
  [0b00011011],
  chunk("PLTE", PALETTE),
  chunk("tRNS", [0]),
  chunk("bKGD", [1]),
  ...OTHERS,
);
const edited = (bytes, change) =>
  Buffer.from(saveFile("sprite", change(openFile("sprite", bytes).content), bytes));
const setFirst = (pixel) => (picture) => withCell(picture, 0, pixel);

describe("a PNG that has been edited", () => {
  const FILES = [
    INDEXED,
    png(2, 8, 0, [0, 200], ...OTHERS),
    png(1, 8, 2, [1, 2, 3], ...OTHERS),
    png(1, 8, 4, [5, 128], ...OTHERS),
  ];

  it("keeps its other chunks, and what follows its end, whatever its colour type", () => {
    holds(
      fc.property(
        fc.constantFrom(...FILES),
        fc.array(spriteEdit(fc.nat(0xffffff).map((color) => toPixel(color))), { maxLength: 4 }),
        (file, edits) => {
          const bytes = Buffer.concat([file, Buffer.from("trailer")]);
          const content = applyAll(openFile("sprite", bytes).content, edits);
          const saved = edited(bytes, () => content);
          const looks = (grid) => allCells(grid).map((pixel) => (pixel >>> 24 ? pixel : 0));
          assert.deepEqual(looks(openFile("sprite", saved).content), looks(content));
          assert.ok(saved.includes(Buffer.concat(OTHERS)) && String(saved).endsWith("trailer"));
        },
      ),
    );
  });

  it("drops the chunks that may describe the old pixels, unless no pixel has changed", () => {
    const kept = [chunk("gAMA", [0, 0, 177, 143]), chunk("sRGB", [0]), ...OTHERS];
    const dropped = ["iDOT", "dSIG", "prVT", "tIME"].map((type) => chunk(type, Buffer.alloc(7)));
    const file = png(1, 8, 6, [1, 2, 3, 255], ...dropped, ...kept);
    assert.deepEqual(
      edited(file, setFirst(toPixel(0x102030))),
      png(1, 8, 6, [0x10, 0x20, 0x30, 255], ...kept),
    );
    assert.deepEqual(
      edited(file, (same) => same),
      file,
    );
  });

  it("keeps its palette's order and each pixel's entry, and adds new colours at the end", async () => {
    const saved = edited(INDEXED, setFirst(toPixel(0x102030)));
    const palette = [
      chunk("PLTE", [...PALETTE, 0x10, 0x20, 0x30]),
      chunk("tRNS", [0]),
      chunk("bKGD", [1]),
    ];
    assert.deepEqual(saved, png(4, 8, 3, [4, 1, 2, 3], ...palette, ...OTHERS));
    const context = createCanvas(4, 1).getContext("2d");
    context.drawImage(await loadImage(saved), 0, 0);
    assert.deepEqual(
      [...context.getImageData(0, 0, 2, 1).data],
      [0x10, 0x20, 0x30, 255, 1, 2, 3, 255],
    );
  });

  it("puts new colours in the padding of a palette of 256 entries", () => {
    const padded = (...colors) => chunk("PLTE", Object.assign(Array(768).fill(0), colors));
    const own = [0, 0, 0, 1, 2, 3, 4, 5, 6];
    const saved = edited(png(2, 8, 3, [0, 1], padded(...own)), setFirst(toPixel(0x102030)));
    assert.deepEqual(saved, png(2, 8, 3, [3, 1], padded(...own, 0x10, 0x20, 0x30)));
  });

  it("keeps a full palette for any picture of up to 256 colours, and the entries that it still uses", () => {
    const bytes = (length, max) => fc.array(fc.nat(max), { minLength: length, maxLength: length });
    holds(
      fc.property(bytes(256, 255), bytes(255, 255), fc.nat(255), (grays, row, count) => {
        const file = png(
          255,
          8,
          3,
          row,
          chunk(
            "PLTE",
            grays.flatMap((gray) => [gray, gray, gray]),
          ),
        );
        const pixels = allCells(openFile("sprite", file).content).map((pixel, at) =>
          at < count ? toPixel(0x010000 + at, at % 7 ? 255 : 128) : pixel,
        );
        const saved = edited(file, () => toGrid(255, 1, pixels));
        assert.deepEqual(allCells(openFile("sprite", saved).content), pixels);
        const palette = saved.subarray(saved.indexOf("PLTE") + 4);
        assert.ok(saved.includes("PLTE"));
        for (const gray of new Set(row.slice(count).map((entry) => grays[entry])))
          assert.equal(palette.readUIntBE(3 * grays.indexOf(gray), 3), gray * 0x010101);
      }),
    );
  });

  it("becomes RGBA when it has more than 256 colours", () => {
    const content = toGrid(
      300,
      1,
      Uint32Array.from({ length: 300 }, (_, at) => toPixel(at)),
    );
    const saved = edited(INDEXED, () => content);
    assert.deepEqual(openFile("sprite", saved).content, content);
    assert.ok(saved.includes(chunk("bKGD", [0, 1, 0, 2, 0, 3])) && !saved.includes("PLTE"));
  });

  it("is read-only where saving would lose something", () => {
    const why = (bytes) => openFile("sprite", bytes).readOnly;
    assert.match(why(png(1, 16, 0, [1, 2])), /16 bits/);
    assert.match(why(png(1, 8, 0, [1], chunk("acTL", Buffer.alloc(8)))), /animated/);
    assert.match(why(png(1, 8, 0, [1], chunk("iCCP", "gray"))), /colour profile/);
    assert.equal(why(INDEXED), undefined);
  });
});
