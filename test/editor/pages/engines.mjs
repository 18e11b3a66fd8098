// What the tests of Firefox and WebKit share.
import { spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { ensurePulseAudio } from "../../setup/system-packages.mjs";
import { gameSource } from "../support/probe.mjs";
import { until } from "../support/wait.mjs";

/** It shows what was typed in its caption and saves it, and plays a sound at Left. */
export const GAME = gameSource({
  id: "typist",
  init: ({ saved }) => ({ text: saved.get("text", "") }),
  update: (state, { input, saved, sound, window }) => {
    if (input.pressed("left")) sound.play("coin");
    state.text += input.pressed("left") ? "<" : input.text;
    saved.set("text", state.text);
    window.setCaption(`[${state.text}]`);
  },
  draw: (state, screen) => screen.clear(0x123456),
});

/** Runs in the page. `window.loudest` is the highest sample that has reached the speakers. */
export function listen() {
  const { connect } = AudioNode.prototype;
  window.loudest = 0;
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode) {
      const [analyser, samples] = [new AnalyserNode(this.context), new Float32Array(2048)];
      connect.call(this, analyser);
      setInterval(() => {
        analyser.getFloatTimeDomainData(samples);
        window.loudest = Math.max(window.loudest, ...samples);
      }, 10);
    }
    return connect.call(this, target, ...rest);
  };
}

export function firstPixel() {
  return `${document.querySelector("#screen").getContext("2d").getImageData(0, 0, 1, 1).data}`;
}

/** These browsers start no sound without a sound card, so this gives them one that plays nothing. */
export async function startSoundCard() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "framepull-"));
  const socket = path.join(folder, "socket");
  const modules = [
    "module-null-sink",
    `module-native-protocol-unix auth-anonymous=1 socket=${socket}`,
  ];
  const args = ["-n", "--exit-idle-time=-1", ...modules.map((each) => `--load=${each}`)];
  const env = { ...process.env, HOME: folder, XDG_RUNTIME_DIR: folder };
  const server = spawn(ensurePulseAudio(), args, { env, stdio: "ignore" });
  server.on("exit", () => fs.rmSync(folder, { recursive: true }));
  await until(() => fs.existsSync(socket));
  return { server, env: { PULSE_SERVER: `unix:${socket}` } };
}
