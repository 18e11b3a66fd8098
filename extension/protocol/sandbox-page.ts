/**
 * The one script of a sandbox's frame. It inflates the runtime that it is sent, and hands a port to a Worker of that.
 * The frame inherits the policy of the page around it, so that page lists this text's hash.
 */
export const SANDBOX_SCRIPT = `onmessage = async ({ data, ports }) => {
  const fail = () => parent.postMessage("failed", "*");
  try {
    const code = await new Response(new Blob([data]).stream().pipeThrough(new DecompressionStream("deflate-raw"))).blob();
    self.worker = new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
    worker.onerror = fail;
    worker.postMessage(null, [...ports]);
  } catch {
    fail();
  }
};`;
