import { execFile } from "node:child_process";
import path from "node:path";
import { DIST } from "./scratch";

export const CLI = path.join(DIST, "cli.js");

export function exec(program, args, cwd): Promise<any> {
  return new Promise((resolve) => {
    execFile(program, args, { cwd }, (error, stdout, stderr) => {
      resolve({ code: error ? error.code : 0, stdout, stderr });
    });
  });
}

/** Runs the built command. Its arguments are split at spaces. */
export const framepull = (args, cwd) => exec(process.execPath, [CLI, ...args.split(" ")], cwd);
