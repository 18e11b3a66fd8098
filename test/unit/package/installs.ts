// The two sources of the npm package, and a user's shell to install and run it in.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT, writeProject } from "../bundler/project";
import { until } from "../support/scratch";

const WINDOWS = process.platform === "win32";

/** What `npm test` and git hooks set would point the commands back at this checkout. */
const INHERITED = /^(npm_(config_local_prefix|command)|GIT_(DIR|INDEX_FILE|WORK_TREE))$/;
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name))),
  PATH: process.env.PATH.split(path.delimiter)
    .filter((folder) => !folder.startsWith(ROOT))
    .join(path.delimiter),
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  npm_config_fund: "false",
  // So npx never fetches a command that is missing.
  npm_config_yes: "false",
};

/** Runs a command line that must succeed, and returns what it printed. */
export function shell(command, cwd) {
  // From version 12 on, npm installs from a git URL only if it is told to.
  const options = {
    cwd,
    env: { ...env, npm_config_allow_git: "all" },
    shell: true,
    encoding: "utf8",
  } as const;
  const { status, stdout, stderr } = spawnSync(command, options);
  assert.equal(status, 0, `${command}\n${stdout}${stderr}`);
  return stdout;
}

/** Runs a command that prints a link and serves it until Ctrl+C, and returns the page at that link. */
export async function linkPage(command, cwd) {
  const home = { HOME: cwd, USERPROFILE: cwd, npm_config_update_notifier: "false" };
  const child = spawn(command, { cwd, env: { ...env, ...home }, shell: true, detached: !WINDOWS });
  const closed = once(child, "close");
  let printed = "";
  child.stdout.on("data", (text) => (printed += text));
  child.stderr.resume();
  try {
    const [link] = await until(() => /http:\/\/127\.0\.0\.1:\S+\n/.exec(printed), 60_000);
    return await (await fetch(link)).text();
  } finally {
    // Windows has no process groups to send Ctrl+C to.
    if (WINDOWS) spawnSync("taskkill", ["/pid", String(child.pid), "/t", "/f"]);
    else process.kill(-child.pid, "SIGINT");
    await closed;
  }
}

let tarball;

export function packed() {
  if (tarball) return tarball;
  const folder = writeProject({});
  shell(`npm pack --pack-destination "${folder}"`, ROOT);
  return (tarball = path.join(folder, fs.readdirSync(folder)[0]));
}

/** A repository whose one commit is the working tree as it is now. */
export function gitUrl() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "framepull-git-"));
  process.on("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
  const git = `git --work-tree="${ROOT}" -c user.name=test -c user.email=test@example.invalid`;
  shell(`git init -q && ${git} add -A && ${git} commit -q --no-gpg-sign -m Snapshot`, folder);
  return `git+${pathToFileURL(folder)}`;
}
