import type { ToolPage } from "./tool-page";

export function addTuningTools(_page: ToolPage): void {}
