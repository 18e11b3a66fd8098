// A whole guest takes over a third of a core, so seven would leave a small machine nothing for the host that is being measured.
// A puppet joins as any guest does, and then stops its own game. The host still gets its keys, and sends it all that a guest gets.

/** Runs in a guest's page, before its scripts. It notes the link to the host, and the last input or pull that went through it. */
export function watchLink() {
  window.workers = [];
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      window.workers.push(this);
    }
  };
  for (const { prototype } of [RTCDataChannel, WebSocket]) {
    const { send } = prototype;
    prototype.send = function (data) {
      const text = typeof data === "string" ? data : new TextDecoder().decode(data.subarray(1));
      if (!window.isPuppet && /^{"type":"(input|pull)"/.test(text))
        window.last = { link: this, message: JSON.parse(text), atMs: performance.now() };
      send.call(this, data);
    };
  }
}

/** Runs in the page, once it plays. The puppet changes its keys eight times a second, and `window.received` counts what it gets. */
export function becomePuppet(seat) {
  const { link, message, atMs } = window.last;
  const [PING, PONG] = [3, 4];
  Object.assign(window, { isPuppet: true, received: 0, requestAnimationFrame() {} });
  for (let timer = setTimeout(() => {}); timer > 0; timer--) clearTimeout(timer);
  for (const worker of window.workers) worker.terminate();
  document.body.replaceChildren();

  const isSocket = link instanceof WebSocket;
  link.onmessage = ({ data }) => {
    if (!isSocket && new Uint8Array(data)[0] === PING) link.send(Uint8Array.of(PONG));
    else window.received++;
  };
  const send = (sent) =>
    link.send(
      isSocket ? JSON.stringify(sent) : new TextEncoder().encode(`\0${JSON.stringify(sent)}`),
    );
  const arrows = ["left", "up", "right", "down"];
  const keysNow = () => {
    const step = seat + Math.floor(performance.now() / 125);
    return [arrows[(step >> 1) % 4], ...(step % 8 < 5 ? ["fire"] : [])];
  };
  if (message.type === "pull") {
    let { id } = message;
    // A host with seven guests asks each to pull 30 times a second.
    setInterval(
      () => send({ type: "pull", id: ++id, ticks: 1, events: [{ type: "held", keys: keysNow() }] }),
      1000 / 30,
    );
  } else
    setInterval(() => {
      const at = message.at + Math.round(0.06 * (performance.now() - atMs));
      send({ type: "input", at, seen: 2 ** 30, change: { keys: keysNow() } });
    }, 125);
}
