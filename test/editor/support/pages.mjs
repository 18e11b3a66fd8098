import { until } from "./wait.mjs";

/** Waits for the webview that shows a heading, and returns its Playwright frame. */
export function frameWithHeading(page, name) {
  return until(async () => {
    for (const frame of page.frames()) {
      if (await frame.getByRole("heading", { name, exact: true }).count()) return frame;
    }
  });
}

/** Whether each picture of a frame has loaded, by its description. */
export const picturesLoaded = (frame) =>
  frame.evaluate(() => [...document.images].map((image) => [image.alt, image.naturalWidth > 0]));
