/** Why an install failed, from what venv, pip or `argls doctor` printed. */

export interface Cause {
  text: string;
  /** No other Python would fare better. */
  final: boolean;
}

const NO_RUNTIME =
  " Windows may lack Microsoft’s Visual C++ Redistributable, which the extension for win32-x64 brings along.";

export function causeIn(lines: string[]): Cause {
  const first = (pattern: RegExp) => lines.map((line) => pattern.exec(line)).find(Boolean);
  const failedCheck = first(/^FAILED +\S+ +(.*)/)?.[1];
  // pip reports a library as missing whenever it could not ask for it, so its last try comes first.
  const lastTry = first(/Retry\(total=0.*|Max retries exceeded.*/)?.[0];
  const unbuilt = first(/No matching distribution found for ([\w.-]+)/)?.[1];
  if (first(/No space left|not enough space|quota exceeded/i)) {
    return { text: "No space left on the disk.", final: true };
  } else if (failedCheck) {
    const hint = failedCheck.includes("DLL load failed") ? NO_RUNTIME : "";
    return { text: `argls fails its check: ${failedCheck}${hint}`, final: false };
  } else if (lastTry?.includes("SSL")) {
    const text = "pip does not trust the package index, perhaps because of a web filter.";
    return { text, final: false };
  } else if (lastTry) {
    const text = "pip cannot reach the package index. It needs the internet for the libraries.";
    return { text, final: true };
  } else if (unbuilt) {
    return { text: `pip finds no build of ${unbuilt} for it on this system.`, final: false };
  }
  const error = first(/^Traceback/) ? undefined : first(/^ERROR: (.*)/)?.[1];
  return { text: error ?? lines.at(-1) ?? "It gave no reason.", final: false };
}
