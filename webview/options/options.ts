import type { Bindings } from "../../extension/engine/input/bindings";
import { isPhysicalKey } from "../../extension/engine/input/keys";
import type { Settings } from "../../extension/protocol/status";
import type { Volumes } from "../audio/speaker";
import type { Remaps } from "../input/keymap";

/** What the viewer has chosen in the Options sheet. The editor or the browser stores each choice as text, which may come back damaged. */
export class Options {
  stored: Settings["options"] = {};

  /** `keep` stores a choice, or with no value forgets it. */
  constructor(private readonly keep: (name: string, value?: string) => void) {}

  get volumes(): Volumes {
    const read = (name: keyof Volumes): number => {
      const share = parseFloat(this.stored[name] ?? "");
      return share >= 0 && share <= 1 ? share : 1;
    };
    return { music: read("music"), effects: read("effects") };
  }

  setVolume(name: keyof Volumes, share: number): void {
    this.set(name, String(share));
  }

  remapsOf(game: string): Remaps {
    try {
      const { first, second, shared = {} } = JSON.parse(this.stored[`keys of ${game}`] ?? "");
      return {
        first: validBindings(first),
        second: validBindings(second),
        shared: validBindings(shared),
      };
    } catch {
      return { first: {}, second: {}, shared: {} };
    }
  }

  /** With no remaps, the game has its own keys again. */
  setRemaps(game: string, remaps?: Remaps): void {
    this.set(`keys of ${game}`, remaps && JSON.stringify(remaps));
  }

  private set(name: string, value: string | undefined): void {
    this.stored = { ...this.stored, [name]: value };
    this.keep(name, value);
  }
}

function validBindings(stored: object): Bindings {
  const isValid = (keys: unknown): boolean =>
    Array.isArray(keys) && keys.length > 0 && keys.every(isPhysicalKey);
  return Object.fromEntries(Object.entries(stored).filter(([, keys]) => isValid(keys)));
}
