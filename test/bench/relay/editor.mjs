import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openHost } from "../../editor/matches/players.mjs";
import { until } from "../../editor/support/wait.mjs";
import { ROOT } from "../../setup/shell.mjs";
import { atLeast, atMost } from "../rows.mjs";
import { percentile, watch, withRig } from "./rig.mjs";

const [WARM_UP_MS, SECONDS] = [8000, 20];
const settings = { "framepull.playerName": "Bench" };

/** 500 players, of whom one is the host, with the panel in view. */
async function hostInEditor(rig) {
  const window = await openHost({
    settings,
    extensions: [path.join(ROOT, "test/bench/relay/loop-probe")],
  });
  await window.newPanel(async () => {
    await window.command("Framepull: Host Match");
    await window.page.locator(".quick-input-list").getByText("Tanks", { exact: true }).click();
  });
  const link = await until(
    async () =>
      /http:\S+/.exec(await window.page.evaluate(() => navigator.clipboard.readText()))?.[0],
  );
  const { port, hash } = new URL(link);
  const readGuests = await rig.guests({ port, code: hash.slice(1) }, { count: 499 });
  await sleep(WARM_UP_MS);
  const ours = await watch(window.editor, readGuests, SECONDS);
  await window.command("Measure the Event Loop");
  await sleep(16_000);
  const file = path.join(window.workspace, "delay.txt");
  const delayMs = await until(() => fs.existsSync(file) && Number(fs.readFileSync(file, "utf8")));
  await rig.stopAll();

  // A busy browser on the same cores slows all else, so the panel stays in view for the floor too.
  const server = await rig.baseline("floor");
  const readIdle = await rig.guests(server, { count: 500 });
  await sleep(WARM_UP_MS);
  const floor = (await watch(server, readIdle, SECONDS)).corePercent;
  await window.close();
  const name = "500 players, with the host's panel in view";
  return [
    {
      name: `${name}: game and relay, against the floor`,
      value: ours.corePercent,
      baseline: floor,
      unit: "% of a core",
      target: "≤ 2.5×",
      pass: ours.corePercent <= 2.5 * floor,
    },
    atLeast(`${name}: ticks a second`, percentile(ours.rates("beats"), 0.5), "", 59),
    atMost(`${name}: the editor's event-loop delay, 99th percentile`, delayMs, "ms", 20),
  ];
}

export const run = () => withRig(hostInEditor);
