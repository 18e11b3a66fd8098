// The extension's page can reach no file of the package. It follows only links to the web or within
// itself, so it gets the README and the whole manual as one document. The Marketplace allows only
// https: pictures there, so a picture is either linked to the published repository or left out.
const fs = require("node:fs");
const { posix: path } = require("node:path");

/** Code comes first, so that nothing inside it is taken for a heading or a link. */
const PARTS = /^```[^]*?^```|`[^`\n]*`|^(#+) (.*)|(!\[[^\]]*)?\]\(([^)\s]+)\)/gm;

/** The README's commands for a clone, which are of no use to someone who has the extension. */
const SETTING_UP = /^```sh\r?\nnpm start[^]*?(?=In the editor,)/m;

/** The anchor that GitHub and VS Code's preview give a heading. */
const slug = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");

/** Pages share headings, so each anchor begins with its page's name. */
const anchor = (page, fragment) => [page.replace(/\W/g, "-"), fragment].filter(Boolean).join("--");

/**
 * Returns the README, followed by each page that links lead to from it.
 * @param filesUrl The https: address at which the files of `root` are published, if there is one.
 */
function extensionPage(root, filesUrl) {
  const pages = new Set(["README.md"]);

  function retarget(page, link) {
    if (URL.canParse(link)) return link;
    const [name, fragment] = link.split("#");
    const file = name ? path.join(path.dirname(page), name) : page;
    if (!file.endsWith(".md")) throw new Error(`${page} links to ${link}, which is not shipped.`);
    pages.add(file);
    return `#${anchor(file, fragment)}`;
  }

  /** `opening` is the Markdown up to the end of the description, such as `![A tank`. */
  function picture(page, opening, link) {
    if (link.startsWith("https://")) return `${opening}](${link})`;
    return filesUrl ? `${opening}](${filesUrl}/${path.join(path.dirname(page), link)})` : "";
  }

  const sections = [];
  // The loop also reaches the pages that are added while it runs.
  for (const page of pages) {
    const text = fs
      .readFileSync(`${root}/${page}`, "utf8")
      .replace(page === "README.md" ? SETTING_UP : "", "")
      .replace(PARTS, (part, level, heading, opening, link) => {
        if (opening) return picture(page, opening, link);
        if (heading) return `${level} <a id="${anchor(page, slug(heading))}"></a>${heading}`;
        return link ? `](${retarget(page, link)})` : part;
      });
    sections.push(`<a id="${anchor(page)}"></a>\n\n${text}`);
  }
  return sections.join("\n");
}

module.exports = { extensionPage };
