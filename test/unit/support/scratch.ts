import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const DIST = path.resolve("dist");

/** Gives each test of a suite a new folder, and a way to have things closed after it. */
export function useScratch() {
  let closers = [];
  const scratch = {
    folder: "",
    path: (name) => path.join(scratch.folder, name),
    write(name, content) {
      fs.mkdirSync(path.dirname(scratch.path(name)), { recursive: true });
      fs.writeFileSync(scratch.path(name), content);
      return scratch.path(name);
    },
    defer: (close) => closers.push(close),
  };
  beforeEach(() => {
    scratch.folder = fs.realpathSync(
      fs.mkdtempSync(path.join(os.tmpdir(), "framepull ゲーム 100% ")),
    );
  });
  afterEach(async () => {
    for (const close of closers.reverse()) await close();
    closers = [];
    fs.rmSync(scratch.folder, { recursive: true });
  });
  return scratch;
}

/** Resolves with the first truthy value of `read`. */
export async function until(read, timeoutMs = 60_000) {
  for (const end = Date.now() + timeoutMs; Date.now() < end; await sleep(5)) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`Never came true: ${read}`);
}
