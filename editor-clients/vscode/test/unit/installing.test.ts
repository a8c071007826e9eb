import assert from "node:assert/strict";
import { test } from "node:test";
import { causeIn } from "../../src/server/causes";
import { explorerFor } from "../../src/views/browser";

const { raw } = String;
const retry = (left: number, error: string) =>
  `WARNING: Retrying (Retry(total=${left}, connect=None)) after connection broken by '${error}'`;
const noBuild = (name: string) => [
  `ERROR: Could not find a version that satisfies the requirement ${name}>=1.2 (from versions: none)`,
  `ERROR: No matching distribution found for ${name}>=1.2`,
];

test("a library without a build is named, and the network is not blamed for one hiccup", () => {
  assert.deepEqual(causeIn([retry(4, "ReadTimeoutError"), ...noBuild("onnxruntime")]), {
    text: "pip finds no build of onnxruntime for it on this system.",
    final: false,
  });
});

test("with no network or no room, no other Python is tried", () => {
  const offline = causeIn([retry(0, "NewConnectionError"), ...noBuild("cattrs")]);
  assert.match(offline.text, /needs the internet/);
  const full = causeIn(["ERROR: OSError: [Errno 28] No space left on device"]);
  assert.match(full.text, /No space left/);
  assert.ok(offline.final && full.final);
});

test("a certificate, a failed check and any other error are each told as they are", () => {
  assert.match(causeIn([retry(0, "SSLError(...)"), ...noBuild("cattrs")]).text, /does not trust/);
  const doctor = ["FAILED  model      DLL load failed while importing it", "ok      cache      c"];
  assert.match(causeIn(doctor).text, /its check: DLL load failed.*Visual C\+\+/);
  assert.equal(
    causeIn(["ERROR: Access is denied", "Check the permissions."]).text,
    "Access is denied",
  );
});

test("on Windows, Explorer opens a report whose path has an accent", () => {
  const windows = { platform: "win32", env: { SystemRoot: raw`D:\Windows` } } as const;
  assert.deepEqual(explorerFor(windows, raw`c:\José\a,b\index.html`), {
    command: raw`D:\Windows\explorer.exe`,
    args: [raw`"c:\José\a,b\index.html"`],
  });
  assert.equal(explorerFor(windows, raw`c:\Jo Lee\index.html`), undefined);
  assert.equal(explorerFor({ platform: "darwin", env: {} }, "/José/index.html"), undefined);
});
