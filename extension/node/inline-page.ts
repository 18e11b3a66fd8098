import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";

interface PageOptions {
  /** The name of a script in dist/webview. */
  script: string;
  /** Further directives of the Content Security Policy, and sources that scripts may have. */
  allow?: { directives?: string; scripts?: string };
  /** Handed to the script as the JSON text of the element `#data`. */
  data?: unknown;
}

/** The presenter as one HTML file that loads nothing else. */
export async function inlinePage(
  distFolder: string,
  { script, allow = {}, data = null }: PageOptions,
): Promise<string> {
  const read = (name: string): Promise<string> =>
    readFile(join(distFolder, "webview", name), "utf8");
  const [css, code] = await Promise.all([read("presenter.css"), read(script)]);
  const hash = (text: string): string =>
    `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const policy = [
    "default-src 'none'; base-uri 'none'; form-action 'none'",
    `style-src ${hash(css)}`,
    `script-src ${hash(code)} ${allow.scripts ?? ""}`,
    allow.directives ?? "",
  ].join("; ");
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Framepull</title>
<style>${css}</style>
<body>
<script id="data" type="application/json">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>
<script>${code}</script>
</body>
</html>
`;
}
