import { execFileSync } from "node:child_process";
import fs from "node:fs";

const CLOCK_TICK_MS = 10;

const ps = (...args) => execFileSync("ps", args, { encoding: "utf8", maxBuffer: Infinity });

/** The living processes whose command line holds `text`. */
export function findProcesses(text) {
  return ps("-Aww", "-o", "pid=,ppid=,rss=,command=")
    .split("\n")
    .filter((line) => line.includes(text))
    .map((line) => {
      const [, pid, parent, rssKb, command] = /(\d+) +(\d+) +(\d+) (.*)/.exec(line);
      return { pid: Number(pid), parent: Number(parent), rssMb: rssKb / 1024, command };
    });
}

/** The processor time that a process has used so far. */
export function cpuMs(pid) {
  if (process.platform === "linux") {
    // Linux's ps rounds to seconds.
    const fields = fs.readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ");
    return (Number(fields[11]) + Number(fields[12])) * CLOCK_TICK_MS;
  }
  const [minutes, seconds] = ps("-o", "time=", "-p", String(pid)).split(":");
  return (minutes * 60 + Number(seconds)) * 1000;
}

/** Does something while a process stands still. */
export async function whileStopped(pid, action) {
  process.kill(pid, "SIGSTOP");
  try {
    await action();
  } finally {
    process.kill(pid, "SIGCONT");
  }
}
