// The extension's page in VS Code shows only https: and data: pictures, and follows only links to
// the web or within itself. So it gets the README and the whole manual as one document.
const fs = require("node:fs");
const { posix: path } = require("node:path");

/** Code comes first, so that nothing inside it is taken for a heading or a link. */
const PARTS = /^```[^]*?^```|`[^`\n]*`|^(#+) (.*)|\]\(([^)\s]+)\)/gm;
const PICTURE = /\.(png|gif|jpeg)$/;

/** The anchor that GitHub and VS Code's preview give a heading. */
const slug = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");

/** Pages share headings, so each anchor begins with its page's name. */
const anchor = (page, fragment) => [page.replace(/\W/g, "-"), fragment].filter(Boolean).join("--");

/** Writes the README, followed by each page that links lead to from it. */
function writeExtensionPage(root, output) {
  const read = (file, encoding) => fs.readFileSync(`${root}/${file}`, encoding);
  const pages = new Set(["README.md"]);

  function retarget(page, link) {
    if (URL.canParse(link)) return link;
    const [name, fragment] = link.split("#");
    const file = name ? path.join(path.dirname(page), name) : page;
    const picture = PICTURE.exec(file);
    if (picture) return `data:image/${picture[1]};base64,${read(file, "base64")}`;
    if (!file.endsWith(".md")) throw new Error(`${page} links to ${link}, which is not shipped.`);
    pages.add(file);
    return `#${anchor(file, fragment)}`;
  }

  const sections = [];
  // The loop also reaches the pages that are added while it runs.
  for (const page of pages) {
    const text = read(page, "utf8").replace(PARTS, (part, level, heading, link) => {
      if (heading) return `${level} <a id="${anchor(page, slug(heading))}"></a>${heading}`;
      return link ? `](${retarget(page, link)})` : part;
    });
    sections.push(`<a id="${anchor(page)}"></a>\n\n${text}`);
  }
  fs.writeFileSync(output, sections.join("\n"));
}

module.exports = { writeExtensionPage };
