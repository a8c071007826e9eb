/** Decides when an edit goes to the server. */

/** Milliseconds. The repaint for one key would hold up a key that came sooner than this. */
const QUICK = 150;
/** The same for a long text, which takes longer to repaint. */
const QUICK_IF_LONG = 250;
const LONG = 20_000;

/** Sends at once, but of a run of quick keys only the first and the last. */
export function paced(send: () => void): (characters: number) => void {
  let quiet: NodeJS.Timeout | undefined;
  return (characters) => {
    const held = quiet !== undefined;
    if (!held) send();
    clearTimeout(quiet);
    quiet = setTimeout(
      () => {
        quiet = undefined;
        if (held) send();
      },
      characters > LONG ? QUICK_IF_LONG : QUICK,
    );
  };
}
