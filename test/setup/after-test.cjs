// A root hook that mocha loads for every run. A helper module cannot call `afterEach` itself: it is
// loaded once in a process, and a parallel run gives each test file hooks of its own.
const closers = [];

/** Has something closed once the test that is running has ended. */
exports.afterTest = (close) => void closers.push(close);

exports.mochaHooks = {
  afterEach: () => Promise.all(closers.splice(0).map((close) => close())),
};
