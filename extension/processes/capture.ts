// The entry of the process that encodes one screenshot or GIF, which would stall the extension host.
import { encodeGif } from "../assets/gif";
import { encodePng } from "../assets/screenshot";
import type { CaptureJob, CaptureReport } from "../node/sharing/capture";

const SCREENSHOT_SIDE = 1024;

const report = (message: CaptureReport): void => void process.send!(message, () => {});

process.on("message", (job: CaptureJob) => {
  const bytes =
    "clip" in job
      ? encodeGif(job.clip, (share) => report({ share }))
      : encodePng(job.still, SCREENSHOT_SIDE);
  report({ bytes });
});
