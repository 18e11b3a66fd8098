// `npm run test:desktop`: the in-host suite in a desktop VS Code, which is downloaded first.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { ensureDependencies } from "./dependencies.mjs";
import { main, node, ROOT } from "./shell.mjs";

await main(async () => {
  ensureDependencies();
  node(["esbuild.js"]);
  const { runTests } = await import("@vscode/test-electron");
  const home = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), "framepull-")));
  const workspace = path.join(home, "workspace");
  fs.mkdirSync(workspace);
  try {
    await runTests({
      extensionDevelopmentPath: ROOT,
      extensionTestsPath: path.join(ROOT, "test/host/index.cjs"),
      launchArgs: [workspace, "--disable-extensions", `--user-data-dir=${path.join(home, "data")}`],
    });
  } finally {
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  }
});
