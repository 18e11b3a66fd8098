// Root hooks that mocha loads for every run. A helper module cannot call `afterEach` itself: it is
// loaded once in a process, and a parallel run gives each test file hooks of its own.
const closers = [];
let running;

/** Has something closed once the test that is running has ended. */
exports.afterTest = (close) => void closers.push(close);

/** Reports the running test as skipped, and ends it, unless this is Linux. */
exports.skipOutsideLinux = () => {
  if (process.platform !== "linux" && running && !running.state) running.skip();
};

/** Does the same for a whole suite, as `before(linuxOnly)`. */
exports.linuxOnly = function () {
  if (process.platform !== "linux") this.skip();
};

/** As `before(notOnWindows)`, skips a suite that needs such things as signals or named pipes. */
exports.notOnWindows = function () {
  if (process.platform === "win32") this.skip();
};

exports.mochaHooks = {
  beforeEach() {
    running = this.currentTest;
  },
  afterEach: () => Promise.all(closers.splice(0).map((close) => close())),
};
