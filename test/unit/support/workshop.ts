import assert from "node:assert/strict";
import { EventEmitter } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { setImmediate as turn } from "node:timers/promises";
import { Bundler } from "../../../extension/bundler/bundle";
import { describeThrown } from "../../../extension/node/describe-thrown";
import { loadScript } from "../../../extension/node/load-script";
import { placeFinder, toFault } from "../../../extension/node/source-places";
import { replayHeadless } from "../../../extension/processes/game/jobs";
import { withLetterNotices } from "../../../extension/processes/game/missing-letters";
import { platform as nodePlatform } from "../../../extension/processes/game/platform";
import { fixedOrigin } from "../../../extension/protocol/record";
import { answer, settled } from "../../../extension/protocol/requests";
import { fatalFailure } from "../../../extension/runtime/faults";
import { Runtime } from "../../../extension/runtime/runtime";
import { Solo } from "../../../extension/runtime/solo";
import { Supervisor } from "../../../extension/runtime/supervisor";
import { toolQueries } from "../../../extension/tools";
import { stateQueries } from "../../../extension/tools/state-rows";
import { Toolbox } from "../../../extension/tools/toolbox";
import { afterTest } from "../../setup/after-test.cjs";
import { ROOT, writeProject } from "../bundler/project";
import { pixelsOf } from "./table";

/** A game's source from its top level and the fields of its definition. */
export const source = (
  top,
  fields,
) => `import { defineGame, readTiled, Sprite, TileMap } from "framepull";
${top}
export default defineGame({ width: 8, height: 8, init: () => ({}), update() {}, draw() {}, ...{ ${fields} } });
`;

/** A folder that can import the project's packages, and the bundler of its game.ts. Dispose of that after use. */
export function newProject() {
  const folder = writeProject({ "game.ts": "" });
  fs.symlinkSync(path.join(ROOT, "node_modules"), path.join(folder, "node_modules"), "junction");
  return { folder, bundler: new Bundler(path.join(folder, "game.ts")) };
}

/**
 * A game that is built from files and supervised as in the editor. Its runtime lives in this process, so that a
 * test can look at its state, but all that passes between the two is copied.
 */
export class Workshop {
  nowMs = 0;
  /** How far the clock moves whenever it is read. */
  msPerReading = 0;
  sent = [];
  pulls = 0;
  files = {};
  folder;
  bundler;
  supervisor;
  runtime;
  toolbox;
  process;
  picture;
  /** By name, what the rewind tools show. */
  views = {};

  /** Tests of one game can share a `project`, whose packages are then built once. */
  static async open(files, project?) {
    const shop = Object.assign(new Workshop(), project ?? newProject());
    if (!project) afterTest(() => shop.bundler.dispose());
    const saves = Object.assign(new EventEmitter(), { open: async () => [], write() {} });
    const spawn = (onMessage) => shop.spawn(onMessage);
    shop.supervisor = new Supervisor({ spawn, saves, sourceMaps: { locate: toFault } });
    shop.supervisor.on("view", ({ name, view }) => {
      shop.views = name ? { ...shop.views, [name]: view } : {};
    });
    return shop.save(typeof files === "string" ? { "game.ts": files } : files);
  }

  spawn(onMessage) {
    const inbox = [];
    const platform = withLetterNotices({
      ...nodePlatform,
      send: (message) => {
        this.sent.push(message);
        this.picture = message.picture ?? this.picture;
        onMessage(structuredClone(message));
      },
      nowMs: () => (this.nowMs += this.msPerReading),
      soon: (call) => inbox.push(call),
      loadScript,
      describe: describeThrown,
    });
    const solo = new Solo(platform);
    const tools = toolQueries((this.toolbox = new Toolbox(platform, solo)));
    const runtime = (this.runtime = new Runtime(platform, solo));
    const reply = (query) =>
      settled(answer({ ...runtime.queries, ...stateQueries(runtime), ...tools }, query)).then(
        platform.send,
      );
    let end;
    return (this.process = {
      send(message) {
        const copy = structuredClone(message);
        if (copy.type === "load") copy.origin = fixedOrigin(1);
        inbox.push(() => (copy.type === "query" ? reply(copy) : runtime.receive(copy)));
      },
      drain() {
        while (inbox.length > 0) inbox.shift()();
      },
      ended: new Promise((resolve) => (end = resolve)),
      kill: () => end(fatalFailure("It hung.")),
    });
  }

  async save(files = {}) {
    writeProject(Object.assign(this.files, files), this.folder);
    const { bundle, errors } = await this.bundler.build();
    assert.deepEqual(errors, []);
    this.supervisor.load(bundle);
    this.process.drain();
    // The saved data arrives a moment later.
    await turn();
    this.process.drain();
    return this;
  }

  /** Replaces text in a file, and saves it. */
  edit(from, to, name = "game.ts") {
    assert.ok(this.files[name].includes(from), `${name} lacks ${from}`);
    return this.save({ [name]: this.files[name].replaceAll(from, to) });
  }

  send(message) {
    this.supervisor.receive(message);
    this.process.drain();
    return this;
  }

  /** Asks the game's process, as the editor does. */
  async ask(name, ...args) {
    let isDone = false;
    const asked = this.supervisor.ask(name, ...args).finally(() => (isDone = true));
    asked.catch(() => {});
    while (!isDone) {
      this.process.drain();
      await turn();
    }
    return asked;
  }

  /** The source lines at a tool's places, without their indentation. */
  linesAt(places) {
    return places
      .flatMap((place) => placeFinder(this.supervisor.bundle)(place) ?? [])
      .map(({ file, line }) => fs.readFileSync(file, "utf8").split("\n")[line - 1].trim());
  }

  /** Plays tick by tick, so that each one is drawn. */
  run(ticks) {
    while (ticks-- > 0) this.send({ type: "pull", id: ++this.pulls, ticks: 1, events: [] });
    return this;
  }

  runTo(tick) {
    return this.run(tick - this.tick);
  }

  /** Goes back, and plays on from there. */
  rewind(tick) {
    return this.send({ type: "seek", tick }).send({ type: "time", action: "play" });
  }

  /** Loses the runtime, as after an endless loop. A save then brings a new one. */
  async hang() {
    this.process.kill();
    await turn();
    return this;
  }

  /** Plays the run's replay on a new copy of the code, as `framepull replay` would. */
  replay() {
    const { known, ...run } = structuredClone(this.runtime.queries.recording());
    const script = { id: 1, ...this.supervisor.bundle };
    const result = replayHeadless({
      script,
      recording: { ...run, hashes: [], outlines: [] },
      stateHashAfter: known.ticks,
    });
    assert.equal(result.failure?.message, undefined);
    assert.equal(result.stateHash, known.hash);
    return JSON.parse(result.stateJson);
  }

  get session() {
    return this.runtime.session ?? assert.fail(`The game has not started: ${this.notices}`);
  }

  get tick() {
    return this.session.tick;
  }

  get state() {
    return this.session.simulation.world.state;
  }

  get pixels() {
    return [...pixelsOf(this.picture)];
  }

  get fault() {
    return this.supervisor.board.status.fault;
  }

  /** The texts of the notices that stand, and of a fault. */
  get notices() {
    const { notices, fault } = this.supervisor.board.status;
    return [...notices.map(({ text }) => text), ...(fault ? [fault.message] : [])];
  }
}

/** Opens a game from its top level, the fields of its definition, and its other files. */
export const open = (top, fields, files = {}) =>
  Workshop.open({ "game.ts": source(top, fields), ...files });
