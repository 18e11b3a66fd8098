// Times Go to Previous Change and Pause When in a real game process, over a full history.
import path from "node:path";
import { OpenGame } from "../../extension/node/open-game";
import { ROOT } from "../setup/shell.mjs";
import { writeProject } from "../unit/bundler/project";
import { entitiesGame } from "./games.mjs";
import type { Row } from "./index";

const [TICKS, CHANGE_TICK, MAX_MS] = [7200, 30, 1000];

/** Each kind of value changes once, early on. The list shifts every second. */
const GAME = entitiesGame(1000)
  .replace("export default", "let score = 0;\nexport default")
  .replace("init: () => ({", "$& lives: 3,")
  .replace(
    "update({ entities }, { input }) {",
    "update(state, { input, tick }) { const { entities } = state;",
  )
  .replace(
    "entity.vy = -entity.vy;\n    }",
    `$&
    if (tick % 60 === 0) entities.push(entities.shift());
    if (tick === ${CHANGE_TICK}) {
      state.lives--;
      score++;
      for (const entity of entities) entity.color++;
    }`,
  );

export async function run(): Promise<Row[]> {
  const folder = writeProject({ "game.ts": GAME });
  const options = { distFolder: path.join(ROOT, "dist"), savesFolder: path.join(folder, "saves") };
  const game = new OpenGame({ entry: path.join(folder, "game.ts") }, options);
  const { supervisor } = game;
  let tick = 0;
  let onFrame = () => {};
  supervisor.on("present", (message) => {
    if (message.type !== "frame") return;
    tick = message.tick;
    onFrame();
  });
  const frame = (message?) =>
    new Promise<void>((resolve) => {
      onFrame = resolve;
      if (message) supervisor.receive(message);
    });
  const timed = async (work) => {
    const startMs = performance.now();
    await work();
    return performance.now() - startMs;
  };
  try {
    await frame();
    for (let id = 0; tick < TICKS; id++) await frame({ type: "pull", id, ticks: 4, events: [] });
    const baseline = await timed(() => frame({ type: "seek", tick: CHANGE_TICK + 29 }));
    const row = (name: string, value: number): Row => ({
      name: `1,000 entities, ${name} (beside a seek)`,
      ...{ value, unit: "ms", baseline, target: `≤ ${MAX_MS}`, pass: value <= MAX_MS },
    });
    const rows: Row[] = [];
    const paths = {
      "a field": ["lives"],
      "a thing in a list": ["entities", 500, "color"],
      "a variable": [-1, "score"],
    };
    for (const [name, path] of Object.entries(paths)) {
      await frame({ type: "seek", tick: TICKS });
      const ms = await timed(async () => {
        await supervisor.ask("followValue", { tick, path, name, kind: "value" });
        const change = await supervisor.ask("goToChange", -1);
        if (change.tick !== CHANGE_TICK + 1 || change.writes.length !== 1)
          throw new Error(change.text);
      });
      rows.push(row(`a change of ${name} two minutes back`, ms));
    }
    await supervisor.ask("followValue");
    const ms = await timed(() => supervisor.ask("pauseWhen", `tick === ${TICKS - 1}`));
    return [...rows, row("Pause When through two minutes", ms)];
  } finally {
    await game.dispose();
  }
}
