import assert from "node:assert/strict";
import { test } from "node:test";
import { paced } from "../../src/server/pacing";

test("a key is sent at once, but a run of quick keys only as it starts and ends", (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const sentAt = (keys: number[], characters: number) => {
    const times: number[] = [];
    let now = 0;
    const edit = paced(() => times.push(now));
    while (now < 2000) {
      if (keys.includes(now)) edit(characters);
      now += 10;
      context.mock.timers.tick(10);
    }
    return times;
  };
  assert.deepEqual(sentAt([0, 200, 400], 4000), [0, 200, 400]);
  assert.deepEqual(sentAt([0, 100, 200, 300, 1000], 4000), [0, 450, 1000]);
  assert.deepEqual(sentAt([0, 200, 400, 1000], 40_000), [0, 650, 1000]);
});
