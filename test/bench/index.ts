// `npm run bench [-- NAME…]`: prints each figure beside its target, and fails on a miss.
import os from "node:os";

export interface Row {
  name: string;
  value: number;
  unit: string;
  baseline?: number;
  target: string;
  pass: boolean;
}

/** Each exports `run(): Promise<Row[]>`. Those that drive a page are .mjs, which tsx leaves alone. */
const BENCHES: Record<string, string> = {
  sprites: "./sprites.ts",
  aseprite: "./aseprite.ts",
  drawing: "./drawing/index.mjs",
  helpers: "./helpers/index.ts",
  memory: "./memory.ts",
  "frame-rate": "./frame-rate.mjs",
  export: "./export.mjs",
  latency: "./latency.mjs",
  reload: "./reload.mjs",
  "scale-ticks": "./scale/ticks.ts",
  "scale-data": "./scale/data.ts",
  "scale-build": "./scale/build.ts",
  editors: "./editors.mjs",
  "tools-sliders": "./sliders.mjs",
  rewind: "./rewind.ts",
  "tools-picture": "./picture-tools.ts",
  "tools-changes": "./changes.ts",
  "relay-frames": "./relay/frames.mjs",
  "relay-feel": "./relay/feel.mjs",
  "relay-rollback": "./relay/rollback.ts",
  "relay-load": "./relay/load.mjs",
  "relay-soak": "./relay/soak.mjs",
  "relay-editor": "./relay/editor.mjs",
  online: "./online/index.mjs",
};

const round = (value?: number): string => (value === undefined ? "" : `${+value.toPrecision(3)}`);

function printTable(rows: Row[]): void {
  const lines = [
    ["figure", "measured", "baseline", "target", ""],
    ...rows.map(({ name, value, unit, baseline, target, pass }) => [
      name,
      `${round(value)} ${unit}`,
      baseline === undefined ? "" : `${round(baseline)} ${unit}`,
      target,
      pass ? "ok" : "MISSED",
    ]),
  ];
  const widths = lines[0].map((_, column) => Math.max(...lines.map((line) => line[column].length)));
  for (const line of lines) {
    console.log(line.map((cell, column) => cell.padEnd(widths[column])).join("  "));
  }
}

async function main(names: string[]): Promise<boolean> {
  const benchesOf = (name: string): string[] =>
    Object.keys(BENCHES).filter((bench) => `${bench}-`.startsWith(`${name}-`));
  const unknown = names.find((name) => benchesOf(name).length === 0);
  if (unknown) {
    console.error(`"${unknown}" is no benchmark. There are: ${Object.keys(BENCHES).join(", ")}.`);
    return false;
  }
  const machine = `${os.availableParallelism()} ${os.arch()} cores, ${os.platform()}`;
  console.log(`${machine}, Node ${process.versions.node}, load ${os.loadavg()[0].toFixed(1)}`);
  // tsx makes this file CommonJS, where a static import would load a second copy of the harness.
  const { stopEditor } = await import("../editor/support/editor.mjs");
  const rows: Row[] = [];
  try {
    for (const name of names.length > 0 ? names.flatMap(benchesOf) : Object.keys(BENCHES)) {
      console.log(`Running ${name}…`);
      const bench = await import(BENCHES[name]);
      rows.push(...(await bench.run()));
    }
  } finally {
    await stopEditor();
    console.log();
    printTable(rows);
  }
  return rows.every((row) => row.pass);
}

main(process.argv.slice(2)).then((passed) => (process.exitCode = passed ? 0 : 1));
