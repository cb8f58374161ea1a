export { focusRefused, problemAt, type Field } from "./field.ts";
export { checkboxField, choiceField, type Choice } from "./picked.ts";
export { dateField, numberField, percentField, textField } from "./typed.ts";
