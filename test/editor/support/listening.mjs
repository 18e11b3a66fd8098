import assert from "node:assert/strict";
import { eventually, until } from "./wait.mjs";

/** Runs in the page. It listens to whatever is connected to the loudspeakers, and notes what is decoded and what loops. */
export function tapOutput() {
  const { connect } = AudioNode.prototype;
  let analysers;
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode && this.context instanceof AudioContext) {
      const options = { fftSize: 4096, smoothingTimeConstant: 0 };
      const sides = new ChannelSplitterNode(this.context, { numberOfOutputs: 2 });
      analysers = [0, 1, 2].map(() => new AnalyserNode(this.context, options));
      connect.call(this, analysers[2]);
      connect.call(this, sides);
      for (const side of [0, 1]) connect.call(sides, analysers[side], side);
    }
    return connect.call(this, target, ...rest);
  };
  window.listen = () => {
    if (analysers?.[2].context.state !== "running") return { level: 0 };
    const [left, right, level] = analysers.map((analyser) => {
      const wave = new Float32Array(analyser.fftSize);
      analyser.getFloatTimeDomainData(wave);
      return Math.max(...wave);
    });
    const spectrum = new Float32Array(analysers[2].frequencyBinCount);
    analysers[2].getFloatFrequencyData(spectrum);
    const bin = spectrum.indexOf(Math.max(...spectrum));
    return { level, left, right, hertz: (bin * analysers[2].context.sampleRate) / 4096 };
  };

  window.decoded = 0;
  const { decodeAudioData } = BaseAudioContext.prototype;
  BaseAudioContext.prototype.decodeAudioData = function (bytes) {
    return decodeAudioData.call(this, bytes).finally(() => window.decoded++);
  };
  window.looping = [];
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...times) {
    if (this.loop) window.looping.push(this);
    return start.apply(this, times);
  };
}

/** What a page that has run `tapOutput` is heard to play. */
export function ears(panel) {
  const listen = () => panel.frame.evaluate(() => globalThis.listen());
  return {
    listen,
    silence: () => until(async () => (await listen()).level < 0.001),
    hears: (pitch, check = () => true) =>
      eventually(async () => {
        const heard = await listen();
        assert.ok(
          heard.level > 0.01 && Math.abs(heard.hertz - pitch) < 15 && check(heard),
          JSON.stringify(heard),
        );
      }),
  };
}
