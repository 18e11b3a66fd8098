// The only script that an exported page has as text. It starts a Worker, and unpacks the rest while that gets ready.
import { pageData } from "../dom";
import { fromBase64, startThread, type Launch, type PageData } from "./launch";

function unpack(base64: string): Promise<string> {
  const { body } = new Response(fromBase64(base64));
  return new Response(body!.pipeThrough(new DecompressionStream("deflate-raw"))).text();
}

const thread = startThread();
const data = pageData<PageData>();
void Promise.all([unpack(data.page), unpack(data.worker)]).then(([pageCode, workerCode]) =>
  new Function("launch", pageCode)({ data, thread, workerCode } satisfies Launch),
);
