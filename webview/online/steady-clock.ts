import type { Clock } from "../../extension/match/clock";

const SCRIPT = "onmessage = ({ data: [id, ms] }) => setTimeout(() => postMessage(id), ms)";

/** A clock whose timers run in a Worker. A browser runs a hidden tab's own timers once a second at most. */
export function steadyClock(): Clock {
  const worker = new Worker(URL.createObjectURL(new Blob([SCRIPT], { type: "text/javascript" })));
  const calls = new Map<number, () => void>();
  let lastId = 0;
  worker.onmessage = ({ data: id }) => {
    const call = calls.get(id);
    calls.delete(id);
    call?.();
  };
  return {
    nowMs: () => performance.now(),
    after(ms, call) {
      const id = ++lastId;
      calls.set(id, call);
      worker.postMessage([id, ms]);
      return () => void calls.delete(id);
    },
  };
}
