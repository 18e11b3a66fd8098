import assert from "node:assert/strict";
import { setImmediate as turn } from "node:timers/promises";

/** The row of Game State that has this name now. */
export async function subjectOf(shop, name) {
  const kinds = ["value", "list", "point"];
  const { tick, rows } = await shop.ask("state", { path: [], filter: name, kinds });
  return { tick, ...(rows.find((row) => row.name === name) ?? assert.fail(`No row is ${name}`)) };
}

/** Lets the tools finish what they do in the background. */
export async function settle(shop) {
  for (let sent = -1; sent !== shop.sent.length; await turn()) {
    sent = shop.sent.length;
    shop.process.drain();
    await turn();
    shop.process.drain();
  }
  return shop;
}

export async function follow(shop, name) {
  await shop.ask("followValue", await subjectOf(shop, name));
  return settle(shop);
}

export const pause = (shop, tick = shop.tick) => settle(shop.send({ type: "seek", tick }));

/** Goes to a change, and gives its text and the innermost line of each write. */
export async function goToChange(shop, direction = -1) {
  const { text, writes } = await shop.ask("goToChange", direction);
  return [text, ...writes.map(({ places }) => shop.linesAt(places)[0])];
}
