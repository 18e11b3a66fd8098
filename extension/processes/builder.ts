// The entry of the builder process, which builds one game whenever its files change. Decoding
// a large picture takes a second, which is why this is not done in the extension host.
import { existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { Bundler } from "../bundler/bundle";
import type { DraftMessage } from "../editing/messages";
import { FolderWatcher } from "../node/folder-watcher";
import { realPath } from "../paths/on-disk";
import { foldName, isWithin } from "../paths/paths";
import { withoutKnown, type Hashed, type BuildResult } from "../protocol/script";
import { endWithOwner } from "./lifeline";

/** A save is several writes in quick succession, so a build counts only if none follows this soon. */
const SETTLE_MS = 8;
/** A save from another machine empties the file, and fills it a round trip later. */
const EMPTY_FILE_MS = 300;

/** What the build has read or looked for, by its folded name, since an event may spell it in another way. */
const paths = new Map<string, string>();
const folders = new Set<string>();
/** The paths of the last build that succeeded. */
let neededPaths: string[] = [];
let failed = false;
/** Set while a build is waiting to begin. */
let cancelWait: (() => void) | undefined;
let building = false;
/** Set when another build is to follow the one that is going on. */
let isDue = false;
let stale = false;
/** Whether the next build has only unsaved edits to thank. */
let isDraft = false;
/** The files that have had such edits since the last build began. */
const drafted: string[] = [];
let lastSent: unknown;
let lastBundle: Hashed = {};

endWithOwner();
const [, , entry, purpose, draftCount, watching, workspace] = process.argv;
const gameFolder = realPath(dirname(entry));

const watcher = new FolderWatcher(onChange, () => {
  isDraft = false;
  if (!cancelWait) buildSoon();
});
if (workspace) watcher.add(workspace);

function onChange(path: string, appeared: boolean): void {
  const isRead = paths.has(foldName(path));
  // A new file can change what an import means, and anything can mend a failed build.
  if (isRead) stale = true;
  else if (!appeared && !failed) return;
  isDraft = false;
  const isEmptied =
    isRead && existsSync(path) && statSync(path, { throwIfNoEntry: false })?.size === 0;
  buildSoon(isEmptied ? EMPTY_FILE_MS : 0);
}

function watch(path: string): void {
  paths.set(foldName(path), path);
  if (watching === "watch") watchFolder(dirname(path));
}

function watchFolder(folder: string): void {
  // A build asks for each folder many times.
  if (folders.has(folder)) return;
  folders.add(folder);
  watcher.add(folder);
  // A watch on art/foes/bats does not hear that art/foes is renamed. One on art does.
  if (isWithin(gameFolder, dirname(folder))) watchFolder(dirname(folder));
}

function buildSoon(waitMs: number = 0): void {
  cancelWait?.();
  const begin = (): void => {
    cancelWait = undefined;
    void build();
  };
  // A timer takes a millisecond at the least.
  const timer = waitMs > 0 ? setTimeout(begin, waitMs) : setImmediate(begin);
  cancelWait = () => timer[Symbol.dispose]();
}

/** The first build waits for the unsaved edits that there were at the start. */
let draftsToCome = Number(draftCount);
const bundler = new Bundler(entry, watch, purpose === "export");

async function buildAll(forDraft: boolean): Promise<BuildResult> {
  paths.clear();
  folders.clear();
  const [result] = await Promise.all([bundler.build(), forDraft || sleep(SETTLE_MS)]);
  // A failed build may not get as far as a folder that has been cleaned, and is about to be filled again.
  if (result.bundle) neededPaths = [...paths.values()];
  else neededPaths.forEach(watch);
  return result;
}

async function build(): Promise<void> {
  if (building) return void (isDue = true);
  isDue = false;
  building = true;
  stale = false;
  const [forDraft, changed, startMs] = [isDraft, new Set(drafted.splice(0)), performance.now()];
  const swapped = forDraft ? await bundler.swapAssets(changed) : undefined;
  const result = swapped ?? (await buildAll(forDraft));
  building = false;
  failed = !result.bundle;
  // Under a moving brush it rests as long as it has worked, or the brush would stutter.
  const isStroke = isDraft && [...changed].some((path) => !bundler.drafts.hasOnlyNumbers(path));
  if (isDue) buildSoon(isStroke ? performance.now() - startMs : 0);
  // A file that changed during the build may have been read half written.
  if (stale) return;
  const { bundle } = result;
  const sent = bundle && { ...withoutKnown(bundle, lastBundle), isDraft: forDraft };
  if (!isDeepStrictEqual(result, lastSent)) process.send!({ ...result, bundle: sent });
  lastSent = result;
  lastBundle = bundle ?? lastBundle;
}

process.on("message", (message: DraftMessage) => {
  const path = bundler.drafts.receive(message);
  if (--draftsToCome === 0) return void build();
  // A build that is going on may not have come to the file yet.
  if (!building && !paths.has(foldName(path))) return;
  drafted.push(path);
  if (cancelWait || isDue) return;
  isDraft = true;
  void build();
});
if (!draftsToCome) void build();
