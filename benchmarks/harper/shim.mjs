// Harper's WebAssembly build behind just enough LSP for the benchmark's client. A request is
// answered with the places of the lints in the newest text.
import { LocalLinter } from "harper.js";
import { binary } from "harper.js/binary";

const linter = new LocalLinter({ binary });
let text = "";
let unread = Buffer.alloc(0);

async function answer({ method, params }) {
  if (method === "initialize") return linter.setup().then(() => ({ capabilities: {} }));
  if (method === "textDocument/didOpen") text = params.textDocument.text;
  else if (method === "textDocument/didChange") text = params.contentChanges[0].text;
  else if (method.startsWith("textDocument/semanticTokens")) {
    const lints = await linter.lint(text, { language: "markdown" });
    return { data: lints.flatMap(placeOf) };
  }
}

function placeOf(lint) {
  const span = lint.span();
  const place = [span.start, span.end];
  span.free();
  lint.free();
  return place;
}

for await (const chunk of process.stdin) {
  unread = Buffer.concat([unread, chunk]);
  for (let head; (head = /^Content-Length: (\d+)\r\n\r\n/.exec(unread.toString("ascii", 0, 40))); ) {
    const end = head[0].length + Number(head[1]);
    if (unread.length < end) break;
    const message = JSON.parse(unread.toString("utf8", head[0].length, end));
    unread = unread.subarray(end);
    const body = JSON.stringify({ jsonrpc: "2.0", id: message.id, result: await answer(message) });
    if ("id" in message) process.stdout.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }
}
