// The entry of the thread that `endWithOwner` starts.
import { workerData } from "node:worker_threads";
import { holdLifeline } from "./lifeline";

holdLifeline(workerData);
