import { describe, expect, it } from "vitest";
import { happeningOf } from "../../../lib/results/flags.ts";
import { brief, file, leftOut, read, refusal } from "./support.js";

describe("statuses in people's own words", () => {
  const meanings = {
    meeting: [
      "Meeting",
      "meeting_booked",
      "Demo scheduled",
      "Booked with Sam",
      "Meeting - no show",
      "Intro meeting",
      "Replied, meeting set",
    ],
    reply: [
      "Reply",
      "emailsReplied",
      "Positive reply",
      "Replied - not interested",
      "Replied, no meeting",
      "Reply received",
    ],
    click: ["click", "Link click", "Booking link clicked"],
    open: ["open", "Email opened", "Opened, didn't reply"],
    conversion: ["Placed Order", "Signed up"],
    unsubscribe: [
      "group_unsubscribe",
      "No reply, unsubscribed",
      "Opted out",
      "Not interested, unsubscribed",
      "Auto-unsubscribed",
    ],
    bounce: ["Not delivered", "Hard bounce", "Send failed", "Failed to send", "Delivery failure"],
    sent: ["Sent - no reply", "Demo invite sent"],
    unsent: ["Not yet sent", "Pending"],
    other: [
      "Awaiting reply",
      "Waiting for a reply",
      "Did not reply",
      "Didn’t book",
      "Meeting not booked",
      "Meeting to be booked",
      "No meeting booked",
      "Meeting requested",
      "Declined meeting",
      "Has not unsubscribed",
      "Did not bounce",
      "Booked with competitor",
    ],
  };
  it.each(Object.entries(meanings))("%s", (meaning, statuses) => {
    expect(statuses.filter((status) => happeningOf(status) !== meaning)).toEqual([]);
  });

  it("counts none that it cannot be sure of, and names them", async () => {
    const results = await read(
      file("email,arm,status", "a@x.test,A,Booked", "b@x.test,A,Wants a demo"),
    );
    expect(brief(results)).toEqual(["All|A 2/1/null"]);
    expect(results.receipt.notes.join()).toContain('"Wants a demo"');
  });

  it.each([
    ["empty in the first rows", Array(300).fill("")],
    ["mostly a team's own stages", Array.from({ length: 100 }, (_, at) => `Stage ${at % 9}`)],
  ])("finds bounces and unsubscribes in a column that is %s", async (_, stages) => {
    const rows = [...stages, "Unsubscribed", "Bounced"].map(
      (status, at) => `p${at}@x.test,A,${at === 3},${status}`,
    );
    const results = await read(file("email,arm,replied,status", ...rows));
    expect(brief(results)).toEqual([`All|A ${stages.length + 1}/1/1`]);
  });

  it("takes a reason for not sending to mean that nothing was sent", async () => {
    const rows = ["a@x.test,A,1,", "b@x.test,A,0,N/A", "c@x.test,A,0,Low engagement"];
    expect(brief(await read(file("email,arm,booked,Not Sent Reason", ...rows)))).toEqual([
      "All|A 2/1/null",
    ]);
  });

  it("takes the cause of a bounce for a bounce", async () => {
    const rows = ["a@x.test,A,1,", "b@x.test,A,0,Hard", "c@x.test,A,0,550 mailbox full"];
    expect(brief(await read(file("email,arm,booked,Bounce reason", ...rows)))).toEqual([
      "All|A 1/1/null",
    ]);
  });
});

describe("words that change what is counted", () => {
  it.each(["Meetings (cancelled)", "Replies (negative)"])("make %s no reward", async (header) => {
    const { message } = await refusal(file(`Arm,Sends,${header}`, "A,100,3", "B,100,1"));
    expect(message).toMatch(/fewer is better/);
  });

  it("mark a reply whose type is Auto", async () => {
    const lines = ["a@x.test,A,yes,Auto", "b@x.test,A,yes,Human"];
    const results = await read(file("Email,Variant,Replied,Reply Type", ...lines));
    expect(brief(results)).toEqual(["All|A 2/1/null"]);
  });

  it.each(["Average", "Median", "Difference"])("make %s a doubtful arm", async (name) => {
    const source = file("Arm,Sends,Meetings", "A,100,4", "B,200,8", `${name},150,6`);
    expect(await refusal(source)).toMatchObject({ option: "subtotals" });
    expect((await read(source, { subtotals: "skip" })).rows).toHaveLength(2);
  });
});

describe("totals that repeat other rows' people", () => {
  const header = "segment,arm,sends,meetings";
  const cells = ["CFO,A,100,2", "CFO,B,100,3", "CTO,A,150,1", "CTO,C,150,6"];

  it.each([
    [["CFO,All variants,200,5", "CTO,All variants,300,7"]],
    [["CFO,Combined,200,5"]],
    [
      [
        "All segments,A,250,3",
        "All segments,B,100,3",
        "All segments,C,150,6",
        "All segments,All arms,500,12",
      ],
    ],
  ])("leaves out %s, above or below", async (sums) => {
    const plain = brief(await read(file(header, ...cells)));
    for (const lines of [
      [...sums, ...cells],
      [...cells, ...sums],
    ]) {
      const results = await read(file(header, ...lines));
      expect(brief(results)).toEqual(plain);
      expect(leftOut(results.receipt)).toEqual({ "totalling other rows": sums.length });
    }
  });

  it("keeps such names, in their place, where the counts are their own", async () => {
    const rows = ["All,Combined,200,9", "All,A,100,2", "All,B,100,3"];
    expect(brief(await read(file(header, ...rows)))).toEqual([
      "All|Combined 200/9/null",
      "All|A 100/2/null",
      "All|B 100/3/null",
    ]);
  });

  it.each([
    "As of,Arm,Total sends,Total meetings",
    "Snapshot Date,Arm,Sends,Meetings",
    "Date,Arm,Cumulative sends,Cumulative meetings",
    "Week,Arm,Sends to date,Meetings to date",
  ])("counts only the latest running totals under %s", async (names) => {
    const rows = [
      "2026-10-08,A,200,4",
      "2026-10-15,A,300,7",
      "2026-10-01,A,100,2",
      "2026-10-08,B,50,1",
    ];
    const results = await read(file(names, ...rows));
    expect(brief(results)).toEqual(["All|A 300/7/null", "All|B 50/1/null"]);
    expect(leftOut(results.receipt)).toEqual({ "replaced by a later snapshot": 2 });
  });

  it("still adds separate sends that share a day of export", async () => {
    const rows = ["2026-10-01,2026-11-01,A,100,2", "2026-10-08,2026-11-01,A,200,4"];
    const source = file("Send Date,Export Date,Arm,Sends,Meetings", ...rows);
    expect(brief(await read(source, { windowDays: 0 }))).toEqual(["All|A 300/6/null"]);
  });
});
