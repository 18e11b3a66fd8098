/** Where the on-screen pad lies, and where the buttons of a page that is only for playing do. The style sheet has each. */
interface Layout {
  pad: "below" | "beside" | "over";
  bar: "top" | "side";
}

/** Of two that are equally good, the earlier is taken. */
const LAYOUTS: Layout[] = [
  { pad: "below", bar: "top" },
  { pad: "beside", bar: "side" },
  { pad: "over", bar: "top" },
  { pad: "over", bar: "side" },
];

/** Thumbs hide what lies under them, so a picture with the pad over it counts for this share of its area. */
const WORTH_UNDER_PAD = 0.5;

/** Tries each layout on the page, and keeps the one that makes a picture of this shape largest within `room`. */
export function chooseLayout(room: HTMLElement, picture: { width: number; height: number }): void {
  // Each try makes the browser lay the page out, and without a touch screen or its pad they are all alike.
  if (!document.querySelector('[data-device="touch"], .pad:not([hidden])'))
    return void Object.assign(document.body.dataset, LAYOUTS[0]);
  const worths = LAYOUTS.map((layout) => {
    Object.assign(document.body.dataset, layout);
    const { width, height } = room.getBoundingClientRect();
    const scale = Math.min(width / picture.width, height / picture.height);
    return scale ** 2 * (layout.pad === "over" ? WORTH_UNDER_PAD : 1);
  });
  Object.assign(document.body.dataset, LAYOUTS[worths.indexOf(Math.max(...worths))]);
}
