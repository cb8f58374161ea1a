// Compares values with the TypeScript types that the bindings declare for them.

import ts from "typescript";
import { inRoot } from "../../../tools/paths.ts";

const entry = inRoot("bindings/engine.ts");
const program = ts.createProgram([entry], {
  strict: true,
  noEmit: true,
  allowImportingTsExtensions: true,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  lib: ["lib.es2023.d.ts"],
  types: [],
});
const checker = program.getTypeChecker();
const exported = checker.getExportsOfModule(
  checker.getSymbolAtLocation(program.getSourceFile(entry)),
);

export const engineType = checker.getDeclaredTypeOfSymbol(
  exported.find(({ name }) => name === "Engine"),
);

export const membersOf = (type) =>
  checker.getPropertiesOfType(type).map((symbol) => ({
    symbol,
    name: symbol.name,
    type: checker.getTypeOfSymbol(symbol),
    optional: Boolean(symbol.flags & ts.SymbolFlags.Optional),
  }));

export const signatureOf = (type) => type.getCallSignatures()[0];
export const parametersOf = (signature) =>
  signature.parameters.map((symbol) => checker.getTypeOfSymbol(symbol));
export const itemOf = (type) =>
  checker.isArrayType(type) ? checker.getTypeArguments(type)[0] : undefined;
export const isList = (type) =>
  checker.isArrayType(type) || checker.isTupleType(type) || /Array$/.test(type.symbol?.name);
export const withoutNull = (type) => checker.getNonNullableType(type);
export const isObject = (type) =>
  Boolean(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection));

function fitsPrimitive(value, type) {
  const { flags } = type;
  if (type.isLiteral()) return value === type.value;
  if (flags & ts.TypeFlags.BooleanLiteral) return String(value) === type.intrinsicName;
  if (flags & ts.TypeFlags.Number) return typeof value === "number";
  if (flags & ts.TypeFlags.String) return typeof value === "string";
  if (flags & ts.TypeFlags.Null) return value === null;
  if (flags & (ts.TypeFlags.Undefined | ts.TypeFlags.Void)) return value === undefined;
  return Boolean(flags & ts.TypeFlags.Unknown);
}

function listFaults(value, type, path) {
  if (!Array.isArray(value)) return [`${path} is not a list`];
  const items = checker.getTypeArguments(type);
  if (!checker.isTupleType(type))
    return value.flatMap((item) => faultsOf(item, items[0], `${path}[]`));
  if (value.length !== items.length) return [`${path} has ${value.length} entries`];
  return items.flatMap((item, at) => faultsOf(value[at], item, `${path}[${at}]`));
}

function objectFaults(value, type, path) {
  if (typeof value !== "object" || value === null) return [`${path} is ${value}, not an object`];
  const members = membersOf(type);
  const indexed = checker.getIndexTypeOfType(type, ts.IndexKind.String);
  // An object that offers calls may have more than it offers.
  const isData = !members.some((member) => signatureOf(member.type));
  const others = Object.keys(isData ? value : {}).filter(
    (key) => !members.some(({ name }) => name === key),
  );
  return [
    ...members.flatMap((member) =>
      faultsOf(value[member.name], member.type, `${path}.${member.name}`),
    ),
    ...others.flatMap((key) =>
      indexed ? faultsOf(value[key], indexed, `${path}.*`) : `${path}.${key} is not declared`,
    ),
  ];
}

/** Every way in which a value differs from its type: fields missing, undeclared or of another kind. */
export function faultsOf(value, type, path) {
  if (type.isUnion()) {
    const objects = type.types.filter(isObject);
    const candidates =
      typeof value === "object" && value !== null && objects.length > 0 ? objects : type.types;
    const each = candidates.map((one) => faultsOf(value, one, path));
    return each.reduce((fewest, faults) => (faults.length < fewest.length ? faults : fewest));
  }
  if (signatureOf(type)) return typeof value === "function" ? [] : [`${path} is not a function`];
  if (checker.isArrayType(type) || checker.isTupleType(type)) return listFaults(value, type, path);
  if (ArrayBuffer.isView(value))
    return value.constructor.name === type.symbol?.name
      ? []
      : [`${path} is a ${value.constructor.name}`];
  if (isObject(type)) return objectFaults(value, type, path);
  return fitsPrimitive(value, type)
    ? []
    : [`${path} is ${JSON.stringify(value)}, not ${checker.typeToString(type)}`];
}
