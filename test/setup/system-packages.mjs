import fs from "node:fs";
import { run, SetupError, which } from "./shell.mjs";

/** Each package manager's commands, and its names for what the project needs. */
const MANAGERS = {
  "apt-get": {
    refresh: ["update"],
    install: ["install", "-y", "--no-install-recommends"],
    chromium: ["chromium", "fonts-dejavu-core"],
    headlessShell: ["chromium-headless-shell", "fonts-dejavu-core"],
    compiler: ["python3", "make", "g++"],
    ps: ["procps"],
    firefox: ["firefox-esr"],
    webkit: ["webkit2gtk-driver", "xvfb"],
    nginx: ["nginx-light", "openssl"],
    pulseaudio: ["pulseaudio"],
    tiled: ["tiled"],
    sox: ["sox", "libsox-fmt-mp3"],
    network: ["iproute2", "nftables", "socat", "util-linux"],
    coturn: ["coturn"],
    jsc: ["libjavascriptcoregtk-4.0-bin"],
  },
  dnf: {
    install: ["install", "-y"],
    chromium: ["chromium"],
    compiler: ["python3", "make", "gcc-c++"],
    ps: ["procps-ng"],
  },
  pacman: {
    install: ["-S", "--needed", "--noconfirm"],
    chromium: ["chromium"],
    compiler: ["python", "make", "gcc"],
    ps: ["procps-ng"],
  },
};

const MAC_BROWSERS = ["Chromium", "Google Chrome"].map(
  (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
);

/** Returns what `find` finds, after installing `need` from the system's packages if it must. */
function ensure(need, find, advice) {
  if (find()) return find();
  const name = Object.keys(MANAGERS).find((manager) => which(manager));
  if (!MANAGERS[name]?.[need]) throw new SetupError(advice);
  const { refresh, install, [need]: packages } = MANAGERS[name];
  // With no terminal to ask in, sudo must fail rather than wait for a password.
  const sudo = process.getuid() === 0 ? [] : ["sudo", ...(process.stdin.isTTY ? [] : ["-n"])];
  console.log(`Installing ${packages.join(", ")} with ${name}…`);
  try {
    for (const args of [refresh, [...install, ...packages]].filter(Boolean)) {
      const [program, ...rest] = [...sudo, name, ...args];
      run(program, rest, { env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
    }
  } catch (error) {
    throw new SetupError(`${error.message}\n${advice}`);
  }
  if (!find()) throw new SetupError(advice);
  return find();
}

/** Returns the path of a Chromium or Chrome. */
export function ensureChromium() {
  const chosen = process.env.CHROMIUM_PATH;
  if (chosen && !fs.existsSync(chosen)) {
    throw new SetupError(`CHROMIUM_PATH is ${chosen}, but there is no such file.`);
  }
  return ensure(
    "chromium",
    () =>
      chosen ||
      which("chromium", "chromium-browser", "google-chrome", "google-chrome-stable") ||
      MAC_BROWSERS.find((file) => fs.existsSync(file)),
    "The editor tests need Chromium or Chrome. Install one, and put it on PATH or in CHROMIUM_PATH.",
  );
}

/**
 * Returns the path of the Chromium that shows the editor. On Debian that is its headless shell, which has no
 * browser window to draw, and so takes a seventh less processor time. It has no private windows either.
 */
export function ensureEditorBrowser() {
  const system = fs.existsSync("/etc/os-release") && fs.readFileSync("/etc/os-release", "utf8");
  if (process.env.CHROMIUM_PATH || !/^ID=debian$/m.test(system)) return ensureChromium();
  const advice = "Install chromium-headless-shell, or put a Chromium's path in CHROMIUM_PATH.";
  return ensure("headlessShell", () => which("chromium-headless-shell"), advice);
}

export function ensureFirefox() {
  const advice = "Some tests need Firefox. Install it, and put it on PATH.";
  return ensure("firefox", () => which("firefox-esr", "firefox"), advice);
}

export function ensureWebKit() {
  const advice = "Some tests need WebKitGTK's WebKitWebDriver, and Xvfb. Put them on PATH.";
  return ensure("webkit", () => which("Xvfb") && which("WebKitWebDriver"), advice);
}

export function ensureNginx() {
  const advice = "One test needs nginx and openssl. Install them, and put them on PATH.";
  return ensure(
    "nginx",
    () => which("nginx") ?? ["/usr/sbin/nginx"].find((file) => fs.existsSync(file)),
    advice,
  );
}

export function ensurePulseAudio() {
  const advice =
    "One test needs PulseAudio, as a sound card for Firefox. Install it, and put it on PATH.";
  return ensure("pulseaudio", () => which("pulseaudio"), advice);
}

/** Returns the path of the shell of Safari's engine. */
export function ensureJavaScriptCore() {
  const advice = "One test needs JavaScriptCore's shell, jsc. Install it, and put it on PATH.";
  return ensure("jsc", () => which("jsc"), advice);
}

/** Returns the path of tmxrasterizer. Tiled itself, and its examples, are installed with it. */
export function ensureTiled() {
  const advice =
    "Some tests need Tiled, with tmxrasterizer and its examples. Install it, and put it on PATH.";
  return ensure("tiled", () => which("tmxrasterizer"), advice);
}

export function ensureSox() {
  const advice = "Some tests need SoX, with MP3 support. Install it, and put it on PATH.";
  return ensure("sox", () => which("sox"), advice);
}

export function ensureNetworkTools() {
  const programs = ["ip", "ss", "nft", "socat", "unshare", "nsenter", "setpriv"];
  const has = (name) => which(name) || fs.existsSync(`/usr/sbin/${name}`);
  const advice = `The tests of online play need Linux, with ${programs.join(", ")}. Put them on PATH.`;
  ensure("network", () => programs.every(has), advice);
}

/** Returns the path of turnserver. */
export function ensureCoturn() {
  const had = which("turnserver");
  const advice = "The tests of online play need coturn. Install it, and put turnserver on PATH.";
  const found = ensure("coturn", () => which("turnserver"), advice);
  if (!had) {
    console.warn(
      "Debian's coturn package enables a TURN server that listens on this machine's network. " +
        "The tests do not use it. To stop it: sudo systemctl disable --now coturn",
    );
  }
  return found;
}

export function ensureCompiler() {
  ensure(
    "compiler",
    () => which("python3") && which("make") && which("g++", "clang++"),
    "code-server has native modules. Install python3, make and a C++ compiler " +
      "(on macOS: xcode-select --install), then run this again.",
  );
}

export function ensurePs() {
  ensure("ps", () => which("ps"), "The editor tests list processes with ps. Install procps.");
}

export const FOR_THE_EDITOR = [ensureEditorBrowser, ensurePs];
export const FOR_ALL_TESTS = [
  ...FOR_THE_EDITOR,
  ensureChromium,
  ensureWebKit,
  ...[ensureFirefox, ensureNginx, ensurePulseAudio, ensureJavaScriptCore, ensureTiled, ensureSox],
  ...[ensureNetworkTools, ensureCoturn],
];
