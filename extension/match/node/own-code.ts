import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { listBuiltInGames, readBuiltInGame } from "../../node/game-source";
import { sha256 } from "./program-store";

/** The script of a sandbox's Worker. */
export function readRuntime(distFolder: string): Buffer {
  return readFileSync(join(distFolder, "webview", "sandbox.js"));
}

/** Deflated, for a page. VS Code cannot post a Buffer. */
export function forPage(code: Uint8Array): Uint8Array {
  return new Uint8Array(deflateRawSync(code, { level: 1 }));
}

/** This release's runtime and built-in games, by their hashes. A guest needs nobody's leave to run these, and fetches none. */
export async function ownFiles(distFolder: string): Promise<Map<string, Uint8Array>> {
  const files = [readRuntime(distFolder)];
  for (const { id, netcode } of await listBuiltInGames(distFolder)) {
    if (netcode !== "frames") files.push(Buffer.from((await readBuiltInGame(distFolder, id)).code));
  }
  return new Map(files.map((code) => [sha256(code), forPage(code)]));
}
