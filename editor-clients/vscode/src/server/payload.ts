import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";

/** Filled in by scripts/bundle.mjs. */
declare const BUNDLED_WHEEL: { name: string; hash: string };

/**
 * What the extension carries: a Python with argls in it, or else only the wheel. A private copy is
 * current as long as the hash stays the same.
 */
export type Payload = { hash: string } & ({ python: string } | { wheel: string });

export function payloadIn(extension: string): Payload {
  const { name, hash } = BUNDLED_WHEEL;
  const server = join(extension, "server");
  if (!existsSync(server)) return { wheel: join(extension, "dist", "wheel", name), hash };
  const python = join(server, process.platform === "win32" ? "python.exe" : "bin/python3");
  // An environment needs the Python that made it, and every update moves that.
  return { python, hash: createHash("sha256").update(hash).update(python).digest("hex") };
}
