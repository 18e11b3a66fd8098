import type { ToolCommands } from "./panel-tools";

export const VALUE_COMMANDS: ToolCommands = {};
