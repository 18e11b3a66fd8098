import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { SANDBOX_SCRIPT } from "../protocol/sandbox-page";
import { BROWSER_CHECK } from "./browser-check";

interface PageOptions {
  /** The name of a script in dist/webview. */
  script: string;
  /** The name of a style sheet there. */
  styles?: string;
  /** What a tab and a link's preview show. The icon is a PNG. */
  about?: { title: string; description?: string; icon?: Uint8Array };
  /** Further directives of the Content Security Policy, and sources that scripts may have. */
  allow?: { directives?: string; scripts?: string };
  /** Handed to the script as the JSON text of the element `#data`. */
  data?: unknown;
}

/** What the page of a match must allow, since the frame of its sandbox inherits its policy. */
export const SANDBOX_POLICY = {
  scripts: `${hash(SANDBOX_SCRIPT)} 'unsafe-eval'`,
  directives: "worker-src blob:",
};

function hash(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

/** A page as one HTML file that loads nothing else. */
export async function inlinePage(
  distFolder: string,
  {
    script,
    styles = "presenter.css",
    about = { title: "Framepull" },
    allow = {},
    data = null,
  }: PageOptions,
): Promise<string> {
  const read = (name: string): Promise<string> =>
    readFile(join(distFolder, "webview", name), "utf8");
  const [css, code] = await Promise.all([read(styles), read(script)]);
  const policy = [
    "default-src 'none'; base-uri 'none'; form-action 'none'",
    `style-src ${hash(css)}`,
    `script-src ${hash(BROWSER_CHECK)} ${hash(code)} ${allow.scripts ?? ""}`,
    allow.directives ?? "",
  ].join("; ");
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
${describePage(about)}
<style>${css}</style>
<body>
<noscript>This page needs JavaScript.</noscript>
<script>${BROWSER_CHECK}</script>
<script id="data" type="application/json">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>
<script>${code}</script>
</body>
</html>
`;
}

function describePage({ title, description, icon }: Required<PageOptions>["about"]): string {
  const tags = [
    `<title>${escapeHtml(title)}</title>`,
    `<meta property="og:title" content="${escapeHtml(title)}">`,
    description &&
      `<meta name="description" property="og:description" content="${escapeHtml(description)}">`,
    icon &&
      `<link rel="icon" href="data:image/png;base64,${Buffer.from(icon).toString("base64")}">`,
  ];
  return tags.filter(Boolean).join("\n");
}

export function escapeHtml(text: string): string {
  return String(text).replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
