/** The oldest versions that have all that the pages use. docs/sharing.md says what that is. */
const OLDEST = "Safari 16.4 (iOS 16.4), Chrome or Edge 111, or Firefox 121";

/**
 * The first script of each page, in the JavaScript that every browser can parse. It asks for the features that came
 * last to each engine. Without them it shows a message, and puts the rest of the page into a template, where nothing runs.
 */
export const BROWSER_CHECK = `(function () {
  var supports = window.CSS && CSS.supports;
  if (supports && supports("selector(:has(a))") && supports("color", "color-mix(in srgb, red, red)") && navigator.userActivation) return;
  document.write('<div id="too-old" role="alert"><h1>This browser is too old for this game</h1><p>Update it, or open the page in another. It needs at least ${OLDEST}.</p></div><template>');
})();`;
