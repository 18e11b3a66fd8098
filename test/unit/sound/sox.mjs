import { execFileSync } from "node:child_process";
import { skipOutsideLinux } from "../../setup/after-test.cjs";
import { ensureSox } from "../../setup/system-packages.mjs";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/** The bytes of a sound file that SoX makes from its effects, such as "synth 2 sine 440". `options` are those of the format. */
export function soundFile(type, effects, { rate = 22_050, channels = 1, options = [] } = {}) {
  skipOutsideLinux();
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "framepull-"));
  const file = path.join(folder, `a.${type}`);
  const depth = type === "wav" ? ["-b", "16"] : [];
  try {
    execFileSync(
      ensureSox(),
      [
        "-R",
        "-r",
        String(rate),
        "-c",
        String(channels),
        "-n",
        ...depth,
        ...options,
        file,
        ...effects.split(" "),
      ],
      { stdio: "pipe" },
    );
    return fs.readFileSync(file);
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}
