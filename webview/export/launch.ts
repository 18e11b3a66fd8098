// What the two scripts of an exported page share: start.ts, and export.ts, which it unpacks and runs.
import type { PlaceKeys } from "../../extension/runtime/saves/save-format";

export interface PageData {
  code: string;
  assets: [hash: string, base64: string][];
  placeKeys: PlaceKeys;
  /** The scripts of the page and of its Worker, deflated, in base 64. */
  page: string;
  worker: string;
  rewind: boolean;
  about: { version: string; game: { title: string } };
}

/** A Worker that runs its first message as its script. */
export interface Thread {
  worker: Worker;
  /** Resolves if the browser does not let it start. */
  refused: Promise<void>;
}

/** What start.ts hands to export.ts. */
export interface Launch {
  data: PageData;
  thread: Thread;
  workerCode: string;
}

export function startThread(): Thread {
  const script = new Blob(["onmessage = ({ data }) => (0, eval)(data)"], {
    type: "text/javascript",
  });
  const worker = new Worker(URL.createObjectURL(script));
  const refused = new Promise<void>((resolve) => {
    // An error that a game threw has a message, and leaves the Worker running. One in starting it has none.
    worker.onerror = ({ message }) => message ?? resolve();
  });
  return { worker, refused };
}

export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
