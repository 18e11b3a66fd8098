// Makes `fs.watch` behave in this process as it does on systems that the tests cannot run on. The files are real.
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { EventEmitter } = require("node:events");

const realWatch = fs.watch;

/** A watch that passes each real event to `deliver`. Windows and macOS can watch a whole tree with one handle. */
function watchTree(root, { recursive } = {}, deliver, onClose) {
  const watcher = Object.assign(new EventEmitter(), { ref() {}, unref() {}, isClosed: false });
  const handles = [];
  const open = (folder) => {
    const onEvent = (event, name) => {
      const file = path.join(folder, name);
      if (recursive && fs.statSync(file, { throwIfNoEntry: false })?.isDirectory()) open(file);
      deliver(watcher, event, path.relative(root, file));
    };
    handles.push(realWatch(folder, onEvent));
    for (const item of recursive ? fs.readdirSync(folder, { withFileTypes: true }) : [])
      if (item.isDirectory()) open(path.join(folder, item.name));
  };
  open(root);
  watcher.close = () => {
    watcher.isClosed = true;
    for (const handle of handles) handle.close();
    onClose();
  };
  return watcher;
}

/** The file at `log` lists the folders that have a handle open, each of which locks the folders above it. */
exports.windows = (log) => {
  os.platform = () => "win32";
  const open = new Map();
  const report = () => {
    fs.writeFileSync(`${log}.new`, JSON.stringify([...open.values()]));
    fs.renameSync(`${log}.new`, log);
  };
  fs.watch = (folder, options) => {
    // The watch of a deleted folder reports the folder's own path without end, and no error.
    const spin = () => {
      if (watcher.isClosed) return;
      watcher.emit("change", "rename", folder);
      setImmediate(spin);
    };
    const watcher = watchTree(
      folder,
      options,
      (self, event, name) => (fs.existsSync(folder) ? self.emit("change", event, name) : spin()),
      () => report(open.delete(watcher)),
    );
    report(open.set(watcher, folder));
    return watcher;
  };
};

/** All watches are deaf for a moment after any opens or closes. `lostWrite` is made in that moment, when `trigger` is first watched. */
exports.mac = (trigger, lostWrite) => {
  os.platform = () => "darwin";
  let deafUntilMs = 0;
  const restart = () => (deafUntilMs = performance.now() + 150);
  fs.watch = (folder, options) => {
    restart();
    if (folder === trigger) setTimeout(() => fs.writeFileSync(...lostWrite), 100);
    const deliver = (self, event, name) =>
      performance.now() > deafUntilMs && self.emit("change", event, name.normalize("NFD"));
    return watchTree(folder, options, deliver, restart);
  };
};

/** As on `\\wsl$` and some network drives. Each attempt leaves a file at `log`. */
exports.unwatchable = (log) => {
  fs.watch = (folder) => {
    fs.writeFileSync(log, "");
    const message = `EISDIR: illegal operation on a directory, watch '${folder}'`;
    throw Object.assign(new Error(message), { code: "EISDIR", syscall: "watch", path: folder });
  };
};
