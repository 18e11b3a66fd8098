// Chromium's throttling slows a page's own thread, and not its Workers, so those are slowed here.
import { medianOf } from "../measure.mjs";

const SLOWDOWN = 4;

/** Runs in a Worker, before its script. After each message and timer, it spins for `rate - 1` times as long as that took. */
function makeSlowable() {
  let rate = 1;
  self.addEventListener("message", (event) => {
    if (!event.data?.slowdown) return;
    rate = event.data.slowdown;
    event.stopImmediatePropagation();
  });
  const nowMs = performance.now.bind(performance);
  const slowed = (work) =>
    function (...args) {
      const startMs = nowMs();
      work.apply(this, args);
      const endMs = startMs + rate * (nowMs() - startMs);
      while (nowMs() < endMs);
    };
  for (const name of ["setTimeout", "setInterval"]) {
    const start = self[name].bind(self);
    self[name] = (work, ...rest) => start(slowed(work), ...rest);
  }
  for (const target of [self, MessagePort.prototype]) {
    const { get, set } = Object.getOwnPropertyDescriptor(target, "onmessage");
    Object.defineProperty(target, "onmessage", {
      get,
      set(work) {
        set.call(this, work && slowed(work));
      },
    });
  }
}

/** Runs in the page. Each of its Workers is made from a Blob. */
function prefixScripts(prefix) {
  window.Blob = class extends Blob {
    constructor(parts, options) {
      super(options?.type === "text/javascript" ? [prefix, ...parts] : parts, options);
    }
  };
  window.workers = [];
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      window.workers.push(this);
    }
  };
}

/** A page must run this script before its own, for `slowWorkers` to work. */
export const SLOWABLE = `(${prefixScripts})(${JSON.stringify(`(${makeSlowable})();`)})`;

export async function slowWorkers(page) {
  const slow = (slowdown) => window.workers.forEach((worker) => worker.postMessage({ slowdown }));
  await Promise.all(page.frames().map((frame) => frame.evaluate(slow, SLOWDOWN)));
}

export async function slowThread(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
}

/** Runs in the page. It times a fixed sum on the page's thread or in a Worker. */
async function timeSum(isInWorker) {
  const sum = () => {
    let total = 0;
    for (let n = 0; n < 5e6; n++) total += Math.sqrt(n);
    return total;
  };
  const script = `onmessage = ({ data }) => postMessage(data && (${sum})())`;
  window.worker ??= new Worker(
    URL.createObjectURL(new Blob([script], { type: "text/javascript" })),
  );
  const ask = (data) =>
    new Promise((resolve) => {
      window.worker.onmessage = resolve;
      window.worker.postMessage(data);
    });
  await ask(false);
  const startMs = performance.now();
  // The second answer comes once the Worker is free again.
  window.total = isInWorker ? await ask(true).then(() => ask(false)) : sum();
  return performance.now() - startMs;
}

/** How many times longer a sum takes: on the slowed thread, in that page's Worker, and in that Worker once it is slowed too. */
export async function measureSlowdowns(browser) {
  const page = await browser.newPage();
  await page.evaluate(SLOWABLE);
  const time = (isInWorker) => medianOf(5, () => page.evaluate(timeSum, isInWorker));
  const [threadMs, workerMs] = [await time(false), await time(true)];
  await slowThread(page);
  const [thread, plainWorker] = [(await time(false)) / threadMs, (await time(true)) / workerMs];
  await slowWorkers(page);
  const worker = (await time(true)) / workerMs;
  await page.close();
  return { thread, plainWorker, worker };
}
