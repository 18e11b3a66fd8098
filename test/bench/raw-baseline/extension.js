// The plain way to show a framebuffer: raw RGBA, and the next pull once the last has been answered.
const vscode = require("vscode");
const { paintScene } = require("./scene");

function page() {
  const editor = acquireVsCodeApi(); // eslint-disable-line no-undef
  const canvas = document.querySelector("canvas");
  let pixels;
  let waiting = false;
  addEventListener("message", ({ data }) => {
    pixels = new Uint8ClampedArray(data.buffer);
    waiting = false;
  });
  requestAnimationFrame(function present() {
    if (!waiting) editor.postMessage("pull");
    waiting = true;
    if (pixels) {
      canvas.getContext("2d").putImageData(new ImageData(pixels, canvas.width), 0, 0);
      document.body.dataset.state = "running";
      pixels = undefined;
    }
    requestAnimationFrame(present);
  });
}

function open(width, height) {
  const { webview } = vscode.window.createWebviewPanel("baseline", "Baseline", 1, {
    enableScripts: true,
  });
  let step = 0;
  webview.onDidReceiveMessage(() => {
    const pixels = new Uint32Array(width * height);
    paintScene(pixels, width, height, step++);
    webview.postMessage(new Uint8Array(pixels.buffer));
  });
  webview.html = `<body><canvas id="screen" width="${width}" height="${height}"></canvas>
    <script>(${page})()</script></body>`;
}

exports.activate = ({ subscriptions }) => {
  subscriptions.push(
    vscode.commands.registerCommand("baseline.small", () => open(256, 256)),
    vscode.commands.registerCommand("baseline.large", () => open(640, 480)),
  );
};
