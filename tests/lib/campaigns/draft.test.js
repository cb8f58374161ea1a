import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadEngine } from "../../../bindings/engine.ts";
import {
  addArm,
  addClaim,
  addSegment,
  blankDraft,
  catchUp,
  remove,
  toCampaign,
  toDraft,
} from "../../../web/views/simulate/editor/draft.ts";
import { anyCampaign } from "./arbitraries.js";
import { fromSaved, toSaved } from "../../../web/views/simulate/editor/draft-work.ts";
import { campaigns } from "../../../campaigns/index.ts";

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

test("a saved draft comes back whole, even while two segments share a name", () => {
  fc.assert(
    fc.property(anyCampaign.map(asRun), (campaign) => {
      const draft = toDraft(campaign);
      addSegment(draft);
      draft.segments.at(-1).name = draft.segments[0].name;
      const stored = JSON.parse(JSON.stringify(toSaved(draft, campaign)));
      const read = fromSaved(stored).draft;
      for (const each of [draft, read]) each.segments.at(-1).name = "One more";
      expect(JSON.stringify(toCampaign(read))).toBe(JSON.stringify(toCampaign(draft)));
    }),
    { seed: 7, numRuns: 50 },
  );
});

test("a draft takes on what its run has done since, but not another campaign's", () => {
  const base = asRun(campaigns[0]);
  const draft = toDraft(base);
  draft.claims[1].status = "unverified";
  const run = engine.simulate(base);
  run.inject({ ...base.arms[0], id: "new", name: "New" });
  for (const { id } of base.claims.slice(0, 2)) run.setClaimStatus(id, "refuted");

  expect(catchUp(draft, base, asRun(campaigns[1]))).toBe(false);
  expect(draft.arms).toHaveLength(base.arms.length);
  expect(catchUp(draft, base, run.campaign())).toBe(true);
  expect(draft.arms.at(-1).name).toBe("New");
  expect(draft.claims.slice(0, 2).map(({ status }) => status)).toEqual(["refuted", "unverified"]);
});
