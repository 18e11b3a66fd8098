// All that a session needs in order to take new code. An exported page and a guest never do, and so do without it.
export { carryOver, firstVersion } from "./carry-over";
export { StateInspector } from "./state-inspector";
