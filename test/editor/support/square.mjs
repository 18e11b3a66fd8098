import { until } from "./wait.mjs";

export const RED = 0xff0000;

/** The box of the red square in a panel of Square, once there is one. */
export const findSquare = (panel) => until(async () => (await panel.picture()).find(RED));

/** Taps an arrow, and returns where the square comes to rest. */
export async function stepSquare(window, panel, key) {
  const before = await findSquare(panel);
  await Promise.all([window.keyboard.down(key), window.keyboard.up(key)]);
  await until(async () => {
    const { x, y } = await findSquare(panel);
    return x !== before.x || y !== before.y;
  });
  await panel.frames(10);
  return findSquare(panel);
}
