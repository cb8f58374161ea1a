import type { TemplateResult } from "lit-html";

// While bundling, tools/formulas.ts replaces each of these templates with an `html` one that holds
// MathML. A `${…}` may stand wherever a number could, and must hold no braces of its own.

type Tex = (strings: TemplateStringsArray, ...values: (string | number)[]) => TemplateResult;

const typesetByTheBuild: Tex = (strings) => {
  throw new Error(`The build did not typeset ${strings.raw.join("…")}.`);
};

/** A formula inside a sentence. */
export const tex = typesetByTheBuild;

/** Formulas on a line of their own. They wrap at each `\qquad`, to fit a narrow screen. */
export const formula = typesetByTheBuild;
