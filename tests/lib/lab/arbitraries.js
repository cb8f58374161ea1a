import fc from "fast-check";

/** One segment, whose arms a, b, c… have these meeting rates. */
export function campaignOf(rates, conditions) {
  return {
    version: 1,
    name: "Test",
    segments: [{ id: "all", weight: 1 }],
    arms: rates.map((meeting, at) => {
      const id = String.fromCharCode(97 + at);
      return { id, name: id.toUpperCase(), truth: { all: { meeting } } };
    }),
    ...(conditions && { conditions }),
  };
}

/** Any valid conditions for a campaign, on the scale of a few thousand ticks. */
export function conditionsFor({ arms, segments }) {
  const arm = fc.constantFrom(...arms.map(({ id }) => id));
  const segment = fc.constantFrom(...segments.map(({ id }) => id));
  const tick = fc.nat(1500);
  const share = fc.double({ min: 0, max: 1, noNaN: true });
  const factor = fc.double({ min: 0, max: 6, noNaN: true });
  const shift = fc.record(
    { arm, segment, tick, over: tick, factor },
    { requiredKeys: ["tick", "factor"] },
  );
  const mixture = fc.record({ segment, share, meeting: fc.dictionary(arm, share) });
  return fc.record(
    {
      batch: fc.integer({ min: 1, max: 400 }),
      delay: fc.nat(400),
      shifts: fc.array(shift, { maxLength: 3 }),
      lateArms: fc.uniqueArray(fc.record({ arm, tick }), { selector: (late) => late.arm }),
      mixtures: fc.uniqueArray(mixture, { selector: (one) => one.segment }),
      turnover: fc.record({
        every: fc.integer({ min: 100, max: 900 }),
        rates: fc.constant({ alpha: 2, beta: 5 }),
        atStart: fc.boolean(),
      }),
    },
    { requiredKeys: [] },
  );
}
