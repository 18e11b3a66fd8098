import assert from "node:assert/strict";
import fc from "fast-check";
import { readSound } from "../../../extension/assets/sound/read-sound";
import { imported, refusal } from "./project";

const [PCM, ADPCM, FLOAT, EXTENSIBLE] = [1, 2, 3, 0xfffe];
const WAVE = [0, 0.5, -0.5, 0.25, -1];

function integer(value, bytes) {
  const buffer = Buffer.alloc(8);
  buffer.writeBigInt64LE(BigInt(value));
  return buffer.subarray(0, bytes);
}

function chunk(name, ...parts) {
  const data = Buffer.concat(parts);
  const padding = Buffer.alloc(data.length % 2);
  return Buffer.concat([Buffer.from(name), integer(data.length, 4), data, padding]);
}

function encode({ format = PCM, bits = 16, channels = 1, rate = 8000, ...options }: any = {}) {
  const { values = WAVE, extensible = false, before = [] } = options;
  const sample = (value) => {
    if (format === FLOAT)
      return Buffer.from((bits > 32 ? Float64Array : Float32Array).of(value).buffer);
    return integer(value * 2 ** (bits - 1) + (bits === 8 ? 128 : 0), bits / 8);
  };
  const frame = channels * (options.slot ?? bits / 8);
  const fields = [integer(extensible ? EXTENSIBLE : format, 2), integer(channels, 2)];
  fields.push(integer(rate, 4), integer(rate * frame, 4), integer(frame, 2), integer(bits, 2));
  if (extensible) {
    fields.push(integer(22, 2), integer(bits, 2), integer(0, 4), integer(format, 4));
    fields.push(Buffer.from("00001000800000aa00389b71", "hex"));
  }
  const data = chunk("data", options.data ?? Buffer.concat(values.map(sample)));
  return chunk("RIFF", Buffer.from("WAVE"), chunk("fmt ", ...fields), ...before, data);
}

async function assertSamples(wav, expected, rate = 8000) {
  const sound = await imported("./a.wav", { "a.wav": wav });
  assert.equal(sound.rate, rate);
  const rounded = Array.from<number, number>(sound.data, (value) => Math.round(value * 1e3) / 1e3);
  assert.deepEqual(rounded, expected);
}

describe("Importing a WAV", () => {
  for (const [name, format, depths] of [
    ["PCM", PCM, [8, 16, 24, 32]],
    ["float", FLOAT, [32, 64]],
  ] as const) {
    for (const bits of depths) {
      it(`reads ${bits}-bit ${name}, plain and extensible`, async () => {
        await assertSamples(encode({ format, bits }), WAVE);
        await assertSamples(encode({ format, bits, extensible: true }), WAVE);
      });
    }
  }

  it("mixes stereo down and keeps the rate", async () => {
    const values = [0.5, 0, -1, -0.5];
    await assertSamples(encode({ channels: 2, rate: 44100, values }), [0.25, -0.75], 44100);
  });

  it("keeps every 16-bit value exactly", async () => {
    const keeps = fc.asyncProperty(fc.int16Array({ minLength: 1 }), async (numbers) => {
      const values = Array.from(numbers, (value) => value / 2 ** 15);
      const { data } = await imported("./a.wav", { "a.wav": encode({ values }) });
      assert.deepEqual([...data], values);
    });
    await fc.assert(keeps, { seed: 1, numRuns: 15 });
  });

  it("reads samples in slots that are larger than they are, at whichever end they lie", async () => {
    const slots = (toSlot) =>
      Buffer.concat(WAVE.map((value) => integer(toSlot(value * 2 ** 23), 4)));
    for (const toSlot of [(value) => value, (value) => value & 0xffffff, (value) => value * 256]) {
      await assertSamples(encode({ bits: 24, slot: 4, data: slots(toSlot) }), WAVE);
    }
    await assertSamples(
      encode({ bits: 24, slot: 4, channels: 5, data: slots((value) => value) }),
      [-0.15],
    );
    await assertSamples(
      encode({
        bits: 12,
        slot: 2,
        data: Buffer.concat(WAVE.map((value) => integer(value * 2 ** 15, 2))),
      }),
      WAVE,
    );
  });

  it("has samples up to 10 seconds, and is a sound file at any length", async () => {
    const read = (seconds) =>
      imported("./a.wav", { "a.wav": encode({ data: Buffer.alloc(16_000 * seconds) }) });
    const [short, long] = [await read(10), await read(30)];
    assert.deepEqual([short.file, short.duration, short.data.length], ["a.wav", 10, 80_000]);
    assert.deepEqual(long, { file: "a.wav", duration: 30 });
  });

  it("clips floats that are too loud", async () => {
    await assertSamples(encode({ format: FLOAT, bits: 32, values: [1, 1.5, -3] }), [1, 1, -1]);
  });

  it("skips other chunks, of odd length too", async () => {
    await assertSamples(encode({ before: [chunk("note", Buffer.from("odd"))] }), WAVE);
  });

  it("reads a file that was written to a pipe, with no sizes", async () => {
    await assertSamples(encode().fill(0xff, 4, 8).fill(0xff, 40, 44), WAVE);
  });

  it("reads all the samples of a file whose size is stale", () => {
    const withSize = (wav, size) => {
      wav.writeUInt32LE(36 + size, 4);
      wav.writeUInt32LE(size, 40);
      return wav;
    };
    for (const byte of [0, 0x41, 0xff]) {
      const whole = encode({ data: Buffer.alloc(16_000 * 5, byte) });
      for (const size of [0, 2, 2048])
        assert.deepEqual(readSound(withSize(Buffer.from(whole), size)), readSound(whole));
    }
    const silence = withSize(encode({ rate: 48_000, data: Buffer.alloc(96_000 * 300) }), 0);
    assert.equal(readSound(silence).seconds, 300);
  });

  it("plays nothing of the chunks, tags and filler after the samples", () => {
    const list = chunk("LIST", Buffer.from("INFO"), chunk("INAM", Buffer.from("A title")));
    const id3v2 = Buffer.concat([Buffer.from("ID3\x03\0\0\0\0\0\x20"), Buffer.alloc(32, 1)]);
    for (const wav of [encode(), encode({ bits: 8 }), encode({ bits: 8 }).subarray(0, -1)]) {
      for (const tail of [list, id3v2, Buffer.from("TAG".padEnd(128)), Buffer.alloc(500)])
        assert.deepEqual(readSound(Buffer.concat([wav, tail])), readSound(wav));
    }
    assert.throws(() => readSound(Buffer.concat([encode({ values: [] }), list])), /empty/);
  });

  it("reads RF64, whose sizes are in a chunk of their own", () => {
    const sizes = chunk("ds64", integer(0, 8), integer(2 * WAVE.length, 8), Buffer.alloc(12));
    const wav = Buffer.concat([encode({ before: [sizes] }), chunk("note", Buffer.alloc(20, 1))]);
    wav.write("RF64");
    wav.writeInt32LE(-1, wav.indexOf("data") + 4);
    assert.deepEqual(readSound(wav), readSound(encode()));
  });

  for (const [what, wav, message] of [
    [
      "a long sound",
      encode({ bits: 8, data: Buffer.alloc(8000 * 605) }),
      /10 min 5 s, and the limit is 10 minutes/,
    ],
    ["a low rate", encode({ rate: 4000 }), /4000 Hz, and must be from 8000/],
    ["compression", encode({ format: ADPCM }), /compressed/],
    ["a file that is cut off", encode().subarray(0, -3), /cut off/],
    ["a header that is cut off", encode().subarray(0, 30), /cut off/],
    ["no channels", encode({ channels: 0 }), /damaged/],
    ["an impossible depth", encode({ format: FLOAT, bits: 16 }), /damaged/],
    ["no samples", encode({ values: [] }), /empty/],
    ["text", "ID3 and so on", /not an OGG, MP3 or WAV file/],
    ["a wrong size before the samples", encode().fill(0, 16, 20), /damaged/],
  ] as const) {
    it(`refuses ${what}`, async () => {
      assert.match((await refusal("./a.wav", { "a.wav": wav })).message, message);
    });
  }
});
