import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadEngine } from "../../../bindings/engine.ts";
import {
  addArm,
  addClaim,
  addSegment,
  blankDraft,
  remove,
  toCampaign,
  toDraft,
} from "../../../web/views/simulate/editor/draft.ts";
import { readNumber, readPercent, showPercent } from "../../../web/ui/typed-numbers.ts";
import { anyCampaign } from "./arbitraries.js";

const engine = await loadEngine();
const fixture = JSON.parse(
  readFileSync(new URL("../../fixtures/campaigns/version-1.json", import.meta.url), "utf8"),
);

function asRun(campaign) {
  const run = engine.simulate(campaign);
  const filledIn = run.campaign();
  run.dispose();
  return filledIn;
}

test("opening a campaign in the editor changes nothing", () => {
  fc.assert(
    fc.property(anyCampaign.map(asRun), (campaign) => {
      expect(asRun(toCampaign(toDraft(campaign)))).toEqual(campaign);
    }),
    { seed: 5, numRuns: 150 },
  );
});

test("adding, removing and renaming never leave a reference dangling", () => {
  const drop = (list, pick) => (draft) =>
    draft[list].length > 1 && remove(draft, draft[list][pick % draft[list].length]);
  const edit = fc.oneof(
    fc.constantFrom(addArm, addSegment, (draft) => {
      addClaim(draft);
      draft.claims.at(-1).text = "True";
    }),
    fc.tuple(fc.constantFrom("arms", "segments"), fc.nat()).map(([list, pick]) => drop(list, pick)),
    fc.uuid().map((name) => (draft) => (draft.segments[0].name += name)),
  );
  fc.assert(
    fc.property(anyCampaign.map(asRun), fc.array(edit, { maxLength: 8 }), (campaign, edits) => {
      const draft = toDraft(campaign);
      for (const apply of edits) apply(draft);
      expect(engine.checkCampaign(toCampaign(draft))).toEqual([]);
    }),
    { seed: 6, numRuns: 150 },
  );
});

test("a segment keeps its rates, counts and conditions when its name passes through another's", () => {
  const draft = toDraft(fixture);
  draft.segments[0].name = draft.segments[1].name;
  expect(engine.checkCampaign(toCampaign(draft))[0].field).toBe("segments[1].id");
  draft.segments[0].name = "Finance";
  expect(toCampaign(draft)).toEqual(
    JSON.parse(JSON.stringify(fixture).replaceAll("CFO", "Finance")),
  );
});

test("a new campaign can run as it is", () => {
  expect(engine.checkCampaign(toCampaign(blankDraft()))).toEqual([]);
});

test("percentages are read as people type them, with no rounding error", () => {
  const typed = ["0.7", "0,7", " 0.7 % ", ".7", "7e-1"];
  expect(typed.map(readPercent)).toEqual(typed.map(() => 0.007));
  expect([0.007, 0.211486, 0.29, 1, 0].map(showPercent)).toEqual([
    "0.7",
    "21.1486",
    "29",
    "100",
    "0",
  ]);
});

test("text that is not one plain number is never guessed at", () => {
  expect(["", " ", "1,500", "0x10", "Infinity", "1 2", "ten"].map(readNumber)).toEqual(
    Array(7).fill(NaN),
  );
  expect(["", "%", "1,2,3", "1e999"].map(readPercent)).toEqual(Array(4).fill(NaN));
});
