/** The time and the timers of Node or of a browser. */
export interface Clock {
  nowMs(): number;
  /** Returns a function that cancels the call. */
  after(ms: number, call: () => void): () => void;
}

/** A clock of the platform's own timers. They are passed in, since a game's process and Worker take the global ones away. */
export function clockOf<Timer>(
  set: (call: () => void, ms: number) => Timer,
  clear: (timer: Timer) => void,
  time: Pick<Performance, "now">,
): Clock {
  return {
    nowMs: () => time.now(),
    after(ms, call) {
      const timer = set(call, ms);
      return () => clear(timer);
    },
  };
}

/** Calls again and again, until the function that it returns is called. */
export function every(clock: Clock, ms: number, call: () => void): () => void {
  const repeat = (): void => {
    cancel = clock.after(ms, repeat);
    call();
  };
  let cancel = clock.after(ms, repeat);
  return () => cancel();
}
