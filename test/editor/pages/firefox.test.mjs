import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { ensurePulseAudio } from "../../setup/system-packages.mjs";
import { gameSource } from "../support/probe.mjs";
import { becomes, until } from "../support/wait.mjs";
import { Firefox } from "./firefox.mjs";
import { Site } from "./site.mjs";

const GAME = gameSource({
  id: "in-firefox",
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
function listen() {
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

function firstPixel() {
  return `${document.querySelector("#screen").getContext("2d").getImageData(0, 0, 1, 1).data}`;
}

/** Firefox starts no sound without a sound card, so this gives it one that plays nothing. */
async function startSoundCard() {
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

describe("an exported page in Firefox", function () {
  this.timeout(300_000);
  const site = new Site();
  let firefox, card;
  afterEach(async () => {
    await firefox?.close();
    card?.server.kill();
  });

  it("draws, takes keys and text, plays sound, and keeps its saves", async () => {
    const url = `http://127.0.0.1:${await site.serve()}/${site.exportSource("game", GAME)}`;
    card = await startSoundCard();
    firefox = await Firefox.start(site.file("firefox"), card.env);
    const caption = () => firefox.evaluate(() => document.title);
    await firefox.goto(url);
    await firefox.evaluate(listen);
    await becomes(caption, "[]");
    await becomes(() => firefox.evaluate(firstPixel), "18,52,86,255");
    await until(() => firefox.evaluate(() => document.activeElement.id === "typing"));
    await firefox.type("Zoë");
    await becomes(caption, "[Zoë]");
    assert.equal(await firefox.evaluate(() => window.loudest), 0);
    await firefox.type("\uE012");
    await becomes(caption, "[Zoë<]");
    await until(() => firefox.evaluate(() => window.loudest > 0.01));
    await firefox.goto(url);
    await becomes(caption, "[Zoë<]");
  });
});
