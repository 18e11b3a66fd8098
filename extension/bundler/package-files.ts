// Finds where a package that cannot be imported would be, so that the builder can wait for it there.
import { existsSync, lstatSync, readFileSync, readlinkSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parseJson } from "../protocol/schemas";

interface PackageFiles {
  /** Whether the package is installed or linked, so that only a file of it is missing. */
  isThere: boolean;
  /** The paths whose coming could mend the import. */
  awaited: string[];
}

/** `specifier` is what a file in `folder` imports, such as "physics" or "@mine/kit/maths". */
export function findPackageFiles(specifier: string, folder: string): PackageFiles {
  const [, name = specifier, subpath = ""] = /^((?:@[^/]+\/)?[^/]+)\/?(.*)$/.exec(specifier) ?? [];
  const awaited: string[] = [];
  for (let [at, last] = [folder, ""]; at !== last; [at, last] = [dirname(at), at]) {
    const modules = join(at, "node_modules");
    // Watching each folder up to the root would hear of all that happens in a home folder.
    if (at !== folder && ![modules, join(at, "package.json")].some(existsSync)) continue;
    const place = join(modules, name);
    const root = followLink(place);
    const manifest = join(root, "package.json");
    awaited.push(place, manifest, join(root, "index.js"));
    if (!existsSync(manifest)) continue;
    const { main, module, browser, exports } = Object(parseJson(readFileSync(manifest, "utf8")));
    const targets = [subpath || "index", ...stringsIn([main, module, browser, exports], subpath)];
    // A target may be a folder with an index in it.
    awaited.push(...targets.flatMap((to) => [join(root, to), join(root, to, "index.js")]));
    return { isThere: true, awaited };
  }
  return { isThere: false, awaited };
}

/** Works for a link whose folder is gone, too. */
function followLink(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  const isLink = existsSync(dirname(path)) && lstatSync(path, { throwIfNoEntry: false });
  return isLink ? resolve(realpathSync(dirname(path)), readlinkSync(path)) : path;
}

/** The paths in a manifest's fields. With `"./*": "./dist/*.js"`, the subpath `a/b` gives `./dist/a/b.js`. */
function stringsIn(field: unknown, subpath: string, star: string = ""): string[] {
  if (typeof field === "string") return [field.replaceAll("*", star)];
  return Object.entries(field ?? {}).flatMap(([key, value]) => {
    const [before, after] = key.split("*");
    const matched =
      after === undefined ? star : `./${subpath}`.slice(before.length, -after.length || undefined);
    return stringsIn(value, subpath, matched);
  });
}
