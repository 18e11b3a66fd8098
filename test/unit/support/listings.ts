import fs from "node:fs";

/** The code of a Markdown page's listings in one language. */
export const listings = (page, language) =>
  Array.from(
    fs.readFileSync(page, "utf8").matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm")),
    ([, code]) => code,
  );
