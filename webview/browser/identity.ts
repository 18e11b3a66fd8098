// Who a browser's player is, from one visit to the next.
import type { Identity } from "../../extension/match/guest/match-client";
import { recall, remember } from "./page";

export function recallName(): string {
  return recall("name", "sessionStorage") ?? recall("name") ?? "";
}

/** Remembers the name. A tab that loads again is the player that it was. A new tab is the player of its name whose tab closed last, if they are not still there. */
export function enterAs(name: string, watch: boolean): Identity {
  remember("name", name);
  remember("name", name, "sessionStorage");
  return { name, watch, token: recall("token", "sessionStorage") ?? recall(`token of ${name}`) };
}

export function keepToken(token: string, name: string): void {
  remember("token", token, "sessionStorage");
  remember(`token of ${name}`, token);
  window.onpagehide = () => remember(`token of ${name}`, token);
}
