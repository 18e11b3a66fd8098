/** Far above the ids of Playwright's own calls. */
const OWN_ID = 2 ** 30;

/**
 * Playwright's transport to a Chromium that has --remote-debugging-pipe. Playwright makes every page seem
 * focused, which keeps it visible too. Only the session that asked for that can undo it, and this can speak in it.
 */
export class DevToolsPipe {
  onmessage;
  onclose;
  #input;
  /** Playwright's session for each target, which is the first that attaches. */
  #sessions = new Map();

  constructor(child) {
    const [, , , input, output] = child.stdio;
    this.#input = input;
    let unfinished = "";
    output.setEncoding("utf8").on("data", (text) => {
      const messages = text.split("\0");
      messages[0] = unfinished + messages[0];
      unfinished = messages.pop();
      // Playwright expects what one message sets off to have settled before the next comes.
      for (const message of messages) setImmediate(() => this.#receive(JSON.parse(message)));
    });
    output.on("close", () => setImmediate(() => this.onclose?.()));
    for (const end of [input, output]) end.on("error", () => output.destroy());
  }

  send(message) {
    this.#input.write(`${JSON.stringify(message)}\0`);
  }

  close() {
    this.#input.end();
  }

  emulateFocus(targetId, enabled) {
    this.send({
      id: OWN_ID,
      sessionId: this.#sessions.get(targetId),
      method: "Emulation.setFocusEmulationEnabled",
      params: { enabled },
    });
  }

  #receive(message) {
    if (message.method === "Target.attachedToTarget") {
      const { targetInfo, sessionId } = message.params;
      if (!this.#sessions.has(targetInfo.targetId))
        this.#sessions.set(targetInfo.targetId, sessionId);
    }
    if (message.id !== OWN_ID) this.onmessage?.(message);
  }
}
