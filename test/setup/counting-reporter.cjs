const fs = require("node:fs");
const { reporters } = require("mocha");

/** The spec reporter, which also writes its counts to the file in the option `output`. */
module.exports = class extends reporters.Spec {
  constructor(runner, options) {
    super(runner, options);
    runner.once("end", () => {
      fs.writeFileSync(options.reporterOption.output, JSON.stringify(runner.stats));
    });
  }
};
