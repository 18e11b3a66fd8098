// The entry of the main script of an exported page, for a game that has `online`.
import { ExportedPage } from "../export/exported-page";
import type { Launch } from "../export/launch";
import { OnlineMenu } from "./online-menu";

declare const launch: Launch;

const page = new ExportedPage(launch);
void page.presenter.then((presenter) => new OnlineMenu(page, presenter));
