/** The browsers whose orders of events `confirmIme` knows. */
export const IME_ORDERS = ["Chromium", "Firefox", "Safari"];

/** Composes a text in the field that has the focus, and confirms it with Enter. */
export async function confirmIme(page, text, order) {
  const cdp = await page.context().newCDPSession(page);
  const enter = (type, key, windowsVirtualKeyCode) =>
    cdp.send("Input.dispatchKeyEvent", { type, code: "Enter", key, windowsVirtualKeyCode });
  await cdp.send("Input.imeSetComposition", { text: "やまだ", selectionStart: 3, selectionEnd: 3 });
  if (order !== "Safari") await enter("rawKeyDown", order === "Firefox" ? "Process" : "Enter", 229);
  await cdp.send("Input.insertText", { text });
  // Safari reports the key once the composition has ended, and only its code tells.
  if (order === "Safari") await enter("rawKeyDown", "Enter", 229);
  await enter("keyUp", "Enter", 13);
}
