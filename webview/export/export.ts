// The entry of the main script of an exported page, for a game that is not online.
import { ExportedPage } from "./exported-page";
import type { Launch } from "./launch";

declare const launch: Launch;

new ExportedPage(launch);
