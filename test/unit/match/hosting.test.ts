import assert from "node:assert/strict";
import fs from "node:fs";
import { inflateRawSync } from "node:zlib";
import { HostedMatch } from "../../../extension/match/node/hosted-match";
import { JoinedMatch } from "../../../extension/match/node/joined-match";
import { ownFiles } from "../../../extension/match/node/own-code";
import { superviseProcess } from "../../../extension/node/game-process";
import { OpenGame } from "../../../extension/node/open-game";
import { GameSaves } from "../../../extension/node/saves/game-saves";
import { bundleOnce } from "../bundler/project";
import { DIST, until, useScratch } from "../support/scratch";
import { connect, forward } from "./rig";

const source = (version, reason = "") => `import { defineGame } from "framepull";
export default defineGame({
  players: 4,
  init: () => ({ moves: "" }),
  join: (state, { id }) => void (state.moves += "+" + id),
  leave: (state, { id }) => void (state.moves += "-" + id),
  update(state, { players, window }) {
    const held = players.some(({ input }) => input.down("KeyA"));
    if (held) { console.log("secret log"); ${reason} }
    window.setCaption("${version} " + state.moves + (held ? " held" : " free"));
  },
  draw() {},
});`;

describe("a match in its own processes", () => {
  const scratch = useScratch();

  async function host() {
    const match = await HostedMatch.open(DIST, { port: 0, hostName: "Host" });
    scratch.defer(() => match.close());
    return match;
  }

  it("keeps its guests through a reload, an exception, a hang and a restart", async () => {
    const match = await host();
    const supervisor = superviseProcess(DIST, new GameSaves(scratch.folder, { builtIn: "save" }), {
      match: match.plan,
    });
    scratch.defer(() => supervisor.dispose());
    const load = async (...parts) =>
      supervisor.load((await bundleOnce(scratch.write("game.ts", source(...parts)))).bundle);
    await load("v1");
    await until(() => match.game);
    const guest = await connect(scratch, match.invite);
    let id = 0;
    /** Pulls as a presenter does, with these keys down, until something is so. */
    const play = (keys, isDone) => {
      let frames;
      return until(() => {
        const count = guest.events.length;
        if (count !== frames)
          guest.client.send({ type: "pull", id: ++id, ticks: 1, events: [{ type: "held", keys }] });
        frames = count;
        return isDone();
      }, 30_000);
    };
    const shows = (caption) => () =>
      guest.all("frame").findLast(({ stage }) => stage)?.stage.caption === caption;
    const waits = () => guest.client.status.phase === "waiting";

    await play(["KeyA"], shows("v1 +1+2 held"));
    await load("v2");
    await play(["KeyA"], shows("v2 +1+2 held"));
    for (const reason of ['throw new Error("secret error")', "for (;;);"]) {
      await load("bad", reason);
      await play(["KeyA"], waits);
      await until(() => supervisor.board.status.fault);
      assert.match(guest.client.status.text, /host's game has stopped/);
      // The key was let go meanwhile.
      await load("fixed");
      await play([], shows("fixed +1+2 free"));
      assert.equal(guest.client.status.phase, "playing");
      await play(["KeyA"], shows("fixed +1+2 held"));
    }
    await load("anew");
    supervisor.reload(true);
    await play([], shows("anew +1+2 free"));

    assert.equal(guest.all("welcome").length, 1);
    assert.doesNotMatch(JSON.stringify(guest.events), /secret|game\.ts|ゲーム|Error/);
  });

  it("lets a guest with the same Tanks run its own copy unasked, also after a drop", async () => {
    const match = await host();
    const options = { distFolder: DIST, savesFolder: scratch.folder, match: match.plan };
    const game = new OpenGame({ builtIn: "tanks" }, options);
    scratch.defer(() => game.dispose());
    await until(() => match.game);
    const forwarder = await forward(scratch, match.invite);
    const policy = { own: await ownFiles(DIST), mayRun: assert.fail };
    const guest = new JoinedMatch(forwarder.invite, { name: "戦車", watch: false }, policy);
    scratch.defer(() => guest.dispose());
    const programs = [];
    guest.on("present", (message) => message.type === "run" && programs.push(message.program));
    await guest.connect();
    await until(() => programs.length === 1);
    forwarder.cut();
    await until(() => programs.length === 2);
    assert.equal(
      `${inflateRawSync(programs[1].script)}`,
      fs.readFileSync(`${DIST}/games/tanks.js`, "utf8"),
    );
    assert.deepEqual([programs[0].id, forwarder.bytes < 5000], [programs[1].id, true]);
    await match.close();
    assert.equal(await until(() => guest.client.endReason), "ended");
  });
});
