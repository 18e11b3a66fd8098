// The entry of the builder process, which builds one game whenever its files change. Decoding
// a large picture takes a second, which is why this is not done in the extension host.
import { dirname } from "node:path";
import { Bundler } from "../bundler/bundle";
import { FolderWatcher } from "../node/folder-watcher";

/** A save is several writes in quick succession. */
const SETTLE_MS = 8;

const paths = new Set<string>();
const folders = new Set<string>();
let failed = false;
let timer: NodeJS.Timeout | undefined;
let building = false;
let stale = false;
let lastSent = "";

const watcher = new FolderWatcher((path, appeared) => {
  // A new file can change what an import means, and anything can mend a failed build.
  if (paths.has(path)) stale = true;
  else if (!appeared && !failed) return;
  buildSoon();
});

function watch(path: string): void {
  paths.add(path);
  // A build asks for each folder many times.
  if (folders.has(dirname(path))) return;
  folders.add(dirname(path));
  if (watcher.add(path)) buildSoon();
}

function buildSoon(): void {
  clearTimeout(timer);
  timer = setTimeout(build, SETTLE_MS);
}

const [, , entry, purpose] = process.argv;
const bundler = new Bundler(entry, watch, purpose === "export");

async function build(): Promise<void> {
  if (building) return buildSoon();
  building = true;
  stale = false;
  paths.clear();
  folders.clear();
  const result = await bundler.build();
  building = false;
  failed = !result.bundle;
  // A file that changed during the build may have been read half written.
  if (stale) return;
  const json = JSON.stringify(result);
  if (json !== lastSent) process.send!(result);
  lastSent = json;
}

process.on("disconnect", () => process.exit());
void build();
