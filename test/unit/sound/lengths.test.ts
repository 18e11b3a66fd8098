import assert from "node:assert/strict";
import fc from "fast-check";
import { checksumOf } from "../../../extension/assets/sound/ogg";
import { readSound } from "../../../extension/assets/sound/read-sound";
import { holds } from "../support/seeded";
import { soundFile } from "./sox.mjs";

const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part, "latin1")));
const secondsOf = (...parts) => readSound(join(...parts)).seconds;
const STEREO = { rate: 44_100, channels: 2 };
/** LAME writes its header for a variable bit rate alone. */
const VBR = { options: ["-C", "-4.2"] };

const ID3V1 = `TAG${"\xff".repeat(125)}`;
const id3v2 = (content) =>
  join(
    "ID3\x04\0\0",
    [21, 14, 7, 0].map((shift) => (content.length >> shift) & 127),
    content,
  );
function ape(content) {
  const edge = (flags) =>
    join("APETAGEX", Uint32Array.of(2000, content.length + 32, 1, flags, 0, 0).buffer);
  return join(edge(0xa0000000), content, edge(0x80000000));
}

describe("The length of an MP3", () => {
  it("is exact if the file says how much padding it has", () => {
    for (const rate of [8000, 22_050, 44_100, 48_000]) {
      for (const channels of [1, 2]) {
        const sound = readSound(soundFile("mp3", "synth 1.5 sine 440", { ...VBR, rate, channels }));
        assert.deepEqual(
          [sound.seconds, sound.rate, sound.channels, sound.isPadded],
          [1.5, rate, channels, undefined],
        );
      }
    }
  });

  it("is that of its frames if it has no header, however their bit rate varies", () => {
    const file = soundFile("mp3", "synth 1 whitenoise vol 0.5 pad 0 9", { ...STEREO, ...VBR });
    const frames = file.readUInt32BE(file.indexOf("Xing") + 8);
    const { seconds, isPadded } = readSound(file.subarray(file.indexOf("\xff\xfb", 300, "latin1")));
    assert.deepEqual([seconds, isPadded], [(frames * 1152) / 44_100, true]);
    assert.ok(seconds > 10 && seconds < 10.1);
  });

  it("leaves out tags, even those whose picture looks like sound", () => {
    for (const form of [{}, VBR]) {
      const file = soundFile("mp3", "synth 1 sine 440", form);
      const tagged = join(id3v2(file), Buffer.alloc(99), file, ape(file), "LYRICSBEGIN", ID3V1);
      assert.deepEqual(readSound(tagged), readSound(file));
    }
  });

  it("is that of all the files that it was joined from", () => {
    const [a, b] = [1, 2].map((seconds) =>
      soundFile("mp3", `synth ${seconds} sine 440`, { ...STEREO, ...VBR }),
    );
    assert.equal(secondsOf(a, ID3V1, id3v2("title"), b).toFixed(1), "3.1");
    assert.throws(() => secondsOf(a, soundFile("mp3", "synth 1 sine 440")), /changes its rate/);
  });
});

/** An Ogg page of packets that are each shorter than 255 bytes. */
function page(serial, sequence, flags, granule, packets) {
  const lengths = packets.map(({ length }) => length);
  const numbers = [BigInt64Array.of(BigInt(granule)), Uint32Array.of(serial, sequence, 0)];
  const bytes = join(
    "OggS\0",
    [flags],
    ...numbers.map(({ buffer }) => buffer),
    [packets.length, ...lengths],
    ...packets,
  );
  bytes.writeInt32LE(checksumOf(bytes), 22);
  return bytes;
}

/** The pages of a second of Opus, with 312 samples before it. Each packet is one empty frame of 20 ms. */
function opusPages({ serial = 1, from = 0 } = {}) {
  const frames = (count) => Array(count).fill([0xf8]);
  return [
    page(serial, 0, 2, 0, [
      join("OpusHead\x01\x01", Uint16Array.of(312, 16_000, 0, 0).buffer, [0]),
    ]),
    page(serial, 1, 0, 0, [join("OpusTags", Buffer.alloc(8))]),
    page(serial, 2, 0, from + 25 * 960, frames(25)),
    page(serial, 3, 4, from + 48_312, frames(26)),
  ];
}

describe("The length of an OGG", () => {
  it("is exact for Vorbis, with long and short blocks, at every quality", () => {
    for (const [rate, quality, samples] of [
      [8000, -1, 100],
      [22_050, 3, 33_333],
      [44_100, 10, 99_999],
      [96_000, 5, 99_999],
    ]) {
      const form = { rate, options: ["-C", String(quality)] };
      const file = soundFile("ogg", `synth ${samples}s square 7 vol 0.5`, form);
      assert.equal(secondsOf(file), samples / rate);
    }
  });

  it("leaves out what Opus skips, and the time before a recording began", () => {
    for (const from of [0, 3600 * 48_000]) {
      const { seconds, rate } = readSound(join(...opusPages({ from })));
      assert.deepEqual([seconds, rate], [1, 48_000]);
    }
  });

  it("is that of all the streams of a chain, each of which can be decoded alone", () => {
    const parts = [
      soundFile("ogg", "synth 4 sine 440", STEREO),
      soundFile("ogg", "synth 2 sine 440"),
      join(...opusPages()),
    ];
    const { bytes, seconds, rate, channels, links } = readSound(
      join(parts[0], ID3V1, parts[1], parts[2]),
    );
    assert.deepEqual([seconds, rate, channels], [7, 48_000, 2]);
    assert.deepEqual(
      links.map(({ start, end }) => bytes.subarray(start, end)),
      parts,
    );
    assert.throws(() => secondsOf(...Array(257).fill(parts[2])), /limit of 256 streams/);
  });

  it("leaves out tags, and streams that run beside the sound", () => {
    const [first, ...rest] = opusPages();
    const cover = [page(9, 0, 2, 0, ["\x80theora"]), page(9, 1, 4, 1e6, ["picture"])];
    const file = join(id3v2("title"), cover[0], first, cover[1], ...rest, ID3V1);
    assert.deepEqual(readSound(file), readSound(join(first, ...rest)));
    assert.throws(() => secondsOf(...cover), /neither Vorbis nor Opus/);
  });

  it("is not given for a file that has lost a page, or has a changed byte", () => {
    const pages = opusPages();
    assert.throws(() => secondsOf(...pages.slice(0, 3)), /cut off/);
    assert.throws(() => secondsOf(...pages.slice(0, 3), ...opusPages({ serial: 2 })), /cut off/);
    assert.throws(() => secondsOf(pages[0], pages[1], pages[3]), /damaged/);
    pages[2][60]++;
    assert.throws(() => secondsOf(...pages), /damaged/);
  });
});

describe("A sound that cannot be played", () => {
  for (const [type, form] of [
    ["ogg", {}],
    ["wav", {}],
    ["mp3", VBR],
  ] as const) {
    it(`is refused wherever a ${type} is cut`, () => {
      const file = soundFile(type, "synth 0.5 whitenoise vol 0.5", form);
      for (let length = 12; length < file.length; length += length < file.length - 99 ? 7 : 1)
        assert.throws(() => readSound(file.subarray(0, length)), /cut off/, `${length} bytes`);
    });

    it(`is refused in plain words, or has a sane length, if a ${type} is damaged`, () => {
      const file = soundFile(type, "synth 0.5 sine 440", form);
      holds(
        fc.property(fc.nat(600), fc.uint8Array({ minLength: 1, maxLength: 4 }), (at, noise) => {
          const damaged = Buffer.from(file);
          damaged.set(noise, at);
          try {
            assert.ok(readSound(damaged).seconds < 5);
          } catch (error) {
            assert.equal(error.constructor, Error, error.stack);
          }
        }),
      );
    });
  }

  it("is refused if an MP3 with no header ends within a frame", () => {
    assert.throws(() => readSound(soundFile("mp3", "synth 1 sine 440").subarray(0, -9)), /cut off/);
  });

  it("is told what it really is", () => {
    for (const [type, name] of [
      ["flac", "FLAC"],
      ["aiff", "AIFF"],
      ["mp2", "MP2"],
      ["caf", "CAF"],
    ]) {
      const file = soundFile(type, "synth 0.2 sine 440", STEREO);
      assert.throws(() => secondsOf(id3v2("title"), file), new RegExp(`really ${name}\\.`));
    }
    assert.throws(() => secondsOf("\0\0\0\x20ftypM4A "), /really MP4/);
    assert.throws(() => secondsOf("\n<!DOCTYPE html>"), /a web page/);
    assert.throws(() => secondsOf("version https://git-lfs.github.com/spec/v1\n"), /git lfs pull/);
  });
});
