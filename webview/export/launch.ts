// What the two scripts of an exported page share: start.ts, and the main script, which it unpacks and runs.
import { strToU8 } from "fflate";
import type { OnlineData } from "../../extension/protocol/room-messages";
import type { PlaceKeys } from "../../extension/runtime/saves/save-format";

export interface PageData {
  code: string;
  assets: [hash: string, base64: string][];
  placeKeys: PlaceKeys;
  /** The scripts of the page and of its Worker, deflated, in base 64. */
  page: string;
  worker: string;
  rewind: boolean;
  online?: OnlineData;
  about: { version: string; game: { title: string } };
}

/** A Worker that runs its first message as its script. */
export interface Thread {
  worker: Worker;
  /** Resolves once it runs, or with false if the browser does not let it. */
  started: Promise<boolean>;
}

/** What start.ts hands to the main script. */
export interface Launch {
  data: PageData;
  thread: Thread;
  workerCode: string;
}

export function startThread(): Thread {
  const script = new Blob(["postMessage(0); onmessage = ({ data }) => (0, eval)(data)"], {
    type: "text/javascript",
  });
  const worker = new Worker(URL.createObjectURL(script));
  const started = new Promise<boolean>((resolve) => {
    worker.onmessage = () => resolve(true);
    worker.onerror = () => resolve(false);
  });
  return { worker, started };
}

export const fromBase64 = (base64: string): Uint8Array<ArrayBuffer> =>
  strToU8(atob(base64), true) as Uint8Array<ArrayBuffer>;
