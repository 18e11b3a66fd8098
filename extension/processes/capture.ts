// The entry of the process that encodes one screenshot or GIF, which would stall the extension host.
import { encodeGif } from "../assets/gif";
import { encodePng, renderStill, scaleToFit } from "../assets/screenshot";
import type { CaptureJob, CaptureReport } from "../node/sharing/capture";
import { endWithOwner } from "./lifeline";

const SCREENSHOT_SIDE = 1024;

const report = (message: CaptureReport): void => void process.send!(message, () => {});

endWithOwner();
process.on("message", (job: CaptureJob) => {
  const bytes =
    "clip" in job
      ? encodeGif(job.clip, { onProgress: (share) => report({ share }) })
      : encodePng(
          renderStill(job.still),
          scaleToFit(job.still.picture.width, job.still.picture.height, SCREENSHOT_SIDE),
        );
  report({ bytes });
});
