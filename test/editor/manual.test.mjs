import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../setup/shell.mjs";
import { brokenLinks, linksIn, manualPages } from "../unit/package/links.mjs";
import { editor, openWindow, sharedWindow, startEditor } from "./support/editor.mjs";
import { frameWithHeading, picturesLoaded } from "./support/pages.mjs";
import { eventually, until } from "./support/wait.mjs";

const TUTORIAL = "Tutorial: Star Chase";
const link = (frame, name) => frame.getByRole("link", { name, exact: true }).first();
const installed = (name) => path.join(editor.extensionFolder, name);

function showsItsPictures(frame, atLeast) {
  return eventually(async () => {
    const pictures = await picturesLoaded(frame);
    assert.ok(pictures.length >= atLeast);
    assert.deepEqual(
      pictures.filter(([, loaded]) => !loaded),
      [],
    );
  });
}

describe("The installed manual", () => {
  before(startEditor);

  it("has every page, and no link or picture that leads nowhere", () => {
    const pages = manualPages(editor.extensionFolder);
    assert.deepEqual(pages, manualPages(ROOT));
    assert.deepEqual(brokenLinks(editor.extensionFolder, pages), []);
  });

  it("opens with Open Manual, shows its picture, and leads from page to page", async () => {
    const window = await sharedWindow();
    await window.command("Framepull: Open Manual");
    const contents = await frameWithHeading(window.page, "Framepull's manual");
    await showsItsPictures(contents, 1);
    await link(contents, "Tutorial").click();
    await frameWithHeading(window.page, TUTORIAL);
  });

  it("is on the extension's page, where no picture is broken and every link leads on", async () => {
    const window = await openWindow();
    await window.command("View: Show Extensions");
    await window.page.locator(".extension-list-item", { hasText: "Framepull" }).click();
    const page = await frameWithHeading(window.page, "A whole game");
    assert.deepEqual(await picturesLoaded(page), []);

    // VS Code takes the target from a link that it would not follow.
    const links = await page.locator("a:not([id])").evaluateAll((all) =>
      all.map((each) => {
        const target = each.getAttribute("href") ?? "";
        const isAnchor = target.startsWith("#") && document.getElementById(target.slice(1));
        return { text: each.innerText, leadsOn: Boolean(isAnchor) || target.startsWith("https:") };
      }),
    );
    assert.ok(links.length > manualPages(ROOT).length);
    assert.deepEqual(
      links.filter(({ leadsOn }) => !leadsOn),
      [],
    );
    await link(page, "Tutorial").click();
    const heading = page.getByRole("heading", { name: TUTORIAL });
    await until(() => heading.evaluate((it) => Math.abs(it.getBoundingClientRect().top) < 100));

    const relative = linksIn(installed("changelog.md")).filter((to) => !to.startsWith("https:"));
    assert.deepEqual(relative, [], "The page's Changelog tab follows only links to the web.");
  });
});

describe("The walkthrough", () => {
  let manifest, steps;

  before(async () => {
    await startEditor();
    manifest = JSON.parse(fs.readFileSync(installed("package.json"), "utf8"));
    [{ steps }] = manifest.contributes.walkthroughs;
  });

  it("links only to commands and pages that exist", () => {
    const commands = manifest.contributes.commands.map(({ command }) => command);
    const texts = steps.flatMap(({ description, media }) => [
      description,
      fs.readFileSync(installed(media.markdown ?? media.image), "utf8"),
    ]);
    const links = [...texts.join().matchAll(/\(command:(?:toSide:)?(framepull\.\w+)\??(.*?)\)/g)];
    assert.ok(links.length > steps.length);
    for (const [, command, query] of links) {
      assert.ok(commands.includes(command), command);
      const [page = "README.md"] = JSON.parse(decodeURIComponent(query) || "[]");
      assert.ok(fs.existsSync(installed(`docs/${page}`)), page);
    }
  });

  it("opens with Get Started, shows each step's page, and leads into the manual", async () => {
    const window = await sharedWindow();
    await window.command("Framepull: Get Started");
    // VS Code would draw the page of the step that it opens on over that of a step which is clicked meanwhile.
    await until(async () => {
      const headings = window.page
        .frames()
        .slice(1)
        .map((each) => each.locator("h1"));
      const shown = [window.page.locator(".getting-started-media img"), ...headings];
      return (await Promise.all(shown.map((each) => each.count()))).some(Boolean);
    });
    let frame;
    for (const { title, media } of steps) {
      await window.page.locator(".step-title", { hasText: title }).click();
      if (media.image) {
        const picture = window.page.getByAltText(media.altText);
        await until(() => picture.evaluate((image) => image.naturalWidth > 0));
      } else {
        const [, heading] = /^# (.*)/.exec(fs.readFileSync(installed(media.markdown), "utf8"));
        frame = await frameWithHeading(window.page, heading);
      }
    }
    await link(frame, "Tutorial").click();
    await frameWithHeading(window.page, TUTORIAL);
  });
});
