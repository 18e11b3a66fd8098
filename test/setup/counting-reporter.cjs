const fs = require("node:fs");
const path = require("node:path");
const { reporters } = require("mocha");

/** The spec reporter, which also writes its counts, its failures and the time of each test file to the file in the option `output`. */
module.exports = class extends reporters.Spec {
  constructor(runner, options) {
    super(runner, options);
    const durations = {};
    runner.on("test end", ({ file, duration = 0 }) => {
      const name = path.relative(".", file ?? ".").replaceAll(path.sep, "/");
      durations[name] = (durations[name] ?? 0) + duration;
    });
    const faults = [];
    const write = () => {
      const report = JSON.stringify({ ...runner.stats, durations, faults });
      fs.writeFileSync(options.reporterOption.output, report);
    };
    runner.on("fail", (test, error) => {
      faults.push(`${test.fullTitle()}\n${error.stack ?? error}`);
      // Mocha may crash before its end.
      write();
    });
    runner.once("end", write);
  }
};
