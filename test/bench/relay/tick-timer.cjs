// Loaded before the real game process. It times the callbacks of its timer: a tick with its sends,
// or several where the match runs them together.
const fs = require("node:fs");
const timers = require("node:timers");

const { setTimeout } = timers;
const durations = [];
timers.setTimeout = (call, ms) =>
  setTimeout(() => {
    const startMs = performance.now();
    call();
    durations.push(performance.now() - startMs);
  }, ms);

process.on("SIGUSR2", () => {
  fs.writeFileSync(`${__dirname}/ticks.part`, JSON.stringify(durations.splice(0)));
  fs.renameSync(`${__dirname}/ticks.part`, `${__dirname}/ticks.json`);
});
