import fs from "node:fs";
import path from "node:path";
import MarkdownIt from "markdown-it";

const markdown = new MarkdownIt({ html: true });
const parse = (file) => markdown.parse(fs.readFileSync(file, "utf8"), {});

/** The targets of a Markdown file's links and pictures. */
export function linksIn(file) {
  return parse(file)
    .flatMap(({ children }) => children ?? [])
    .flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? []);
}

/** The sources of the pictures in a Markdown text, whether they are written as Markdown or as HTML. */
export const picturesIn = (text) =>
  Array.from(markdown.render(text).matchAll(/<img [^>]*?src="([^"]*)"/g), ([, source]) => source);

/** The anchors that GitHub and VS Code's preview give a file's headings. */
function anchorsIn(file) {
  return parse(file)
    .filter((_, index, tokens) => tokens[index - 1]?.type === "heading_open")
    .map(({ content }) => content.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, ""))
    .map((words) => words.replaceAll(" ", "-"));
}

/** The manual's pages in a checkout or an installed package, as paths from its root. */
export const manualPages = (root) =>
  fs
    .readdirSync(path.join(root, "docs"), { recursive: true })
    .filter((name) => name.endsWith(".md"))
    .map((name) => path.join("docs", name));

/** The links and pictures of these pages that lead to no file or heading inside `root`. */
export function brokenLinks(root, pages) {
  function resolves(page, link) {
    if (link.startsWith("https://")) return true;
    const [name, anchor] = decodeURI(link).split("#");
    const file = path.join(root, name ? path.join(path.dirname(page), name) : page);
    if (path.relative(root, file).startsWith("..") || !fs.existsSync(file)) return false;
    return !anchor || anchorsIn(file).includes(anchor);
  }
  return pages.flatMap((page) =>
    linksIn(path.join(root, page))
      .filter((link) => !resolves(page, link))
      .map((link) => `${page}: ${link}`),
  );
}
