import assert from "node:assert/strict";
import { test } from "node:test";
import {
  arglsCandidates,
  childEnvironment,
  fullPath,
  type Machine,
  pythonCandidates,
  pythonIn,
} from "../../src/server/places";
import { whatToGet } from "../../src/server/python";

const { raw } = String;

const WINDOWS: Machine = {
  platform: "win32",
  home: raw`C:\Users\a b`,
  workspace: [raw`c:\users\a b\essays`],
  env: {
    Path: raw`.;;bin;\tools;C:tools;"C:\Program Files\Tools";C:\Users\a b\Essays\bin;D:\bin`,
    LocalAppData: raw`C:\Users\a b\AppData\Local`,
    PythonPath: ".",
  },
};
const MAC: Machine = {
  platform: "darwin",
  home: "/Users/a",
  workspace: ["/Users/a/essays"],
  env: { PATH: "/usr/bin:/Users/a/Essays/bin" },
};
const LINUX: Machine = {
  platform: "linux",
  home: "/home/a",
  workspace: ["/home/a/essays"],
  env: { PATH: ":.:bin:/home/a/essays:/home/a/x/../essays/..bin:/home/a/essays2:/usr/bin" },
};

test("the search skips relative entries and the workspace, but not its namesakes", () => {
  assert.deepEqual(arglsCandidates(LINUX), [
    "/home/a/essays2/argls",
    "/usr/bin/argls",
    "/home/a/.local/bin/argls",
  ]);
});

test("on Windows, it reads Path, quotes and drives, and ignores case", () => {
  assert.deepEqual(arglsCandidates(WINDOWS).slice(0, 3), [
    raw`C:\Program Files\Tools\argls.exe`,
    raw`D:\bin\argls.exe`,
    raw`C:\Users\a b\.local\bin\argls.exe`,
  ]);
});

test("on Windows, a Python that is not on PATH is looked for, and always by a full path", () => {
  const paths = pythonCandidates(WINDOWS);
  assert.ok(paths.includes(raw`C:\Users\a b\AppData\Local\Programs\Python\Python312\python.exe`));
  assert.ok(paths.every((path) => /^[CD]:\\/.test(path)));
});

test("on macOS, Homebrew's Python is looked for and Apple's is not", () => {
  const paths = pythonCandidates(MAC);
  assert.ok(paths.includes("/opt/homebrew/bin/python3"));
  assert.ok(!paths.some((path) => /^\/usr\/bin|Essays/.test(path)));
});

test("an environment's Python is where each system puts it", () => {
  assert.equal(pythonIn(WINDOWS, raw`C:\env`), raw`C:\env\Scripts\python.exe`);
  assert.equal(pythonIn(MAC, "/env"), "/env/bin/python");
});

test("a typed path counts only if it does not depend on the current folder", () => {
  assert.equal(fullPath(MAC, "~/bin/argls"), "/Users/a/bin/argls");
  assert.equal(fullPath(WINDOWS, raw`~\argls.exe`), raw`C:\Users\a b\argls.exe`);
  for (const path of ["argls", "./argls", "${workspaceFolder}/argls"]) {
    assert.equal(fullPath(LINUX, path), undefined);
  }
  for (const path of [raw`\argls.exe`, "C:argls.exe"]) {
    assert.equal(fullPath(WINDOWS, path), undefined);
  }
});

test("a child gets one safe PATH and no PYTHONPATH", () => {
  assert.deepEqual(childEnvironment(WINDOWS), {
    LocalAppData: WINDOWS.env.LocalAppData,
    PATH: raw`C:\Program Files\Tools;D:\bin`,
  });
});

test("without a fit Python, it says what to get on that system", () => {
  assert.match(whatToGet(WINDOWS, []), /3\.11 or newer, and found none.*Windows installer/);
  assert.match(whatToGet(MAC, [8, 9]), /only Python 3\.9.*macOS installer/);
  assert.match(whatToGet(LINUX, [12]), /apt install python3\.12-venv/);
  assert.match(whatToGet({ ...MAC, workspace: ["/Users"] }, []), /open a smaller folder/);
});
