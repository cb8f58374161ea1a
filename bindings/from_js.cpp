#include "from_js.hpp"

#include <emscripten/em_js.h>

#include <algorithm>

namespace banditscope::js {
namespace {

constexpr std::size_t longestList = 2'000'000;
constexpr std::size_t longestQuotation = 60;

std::string describe(const val& value) {
  if (value.isNull()) {
    return "null";
  }
  if (value.isNumber()) {
    return spelled(value.as<double>());
  }
  if (value.isString()) {
    return inQuotes(value.call<std::string>("slice", 0, longestQuotation));
  }
  if (value.isArray()) {
    return "a list";
  }
  const auto type = value.typeOf().as<std::string>();
  return (type == "object" ? "an " : "a ") + type;
}

// `val` can tell these only by building a string or by looking up a global on every call.
EM_JS_DEPS(banditscope, "$Emval");
// clang-format off
EM_JS(bool, isList, (emscripten::EM_VAL handle), { return Array.isArray(Emval.toValue(handle)); });
EM_JS(bool, isRecord, (emscripten::EM_VAL handle), {
  const value = Emval.toValue(handle);
  return typeof value === "object" && value !== null && !Array.isArray(value);
});
// Stops at the first entry that is not a number, and returns how many it copied.
EM_JS(std::size_t, copyNumbers, (emscripten::EM_VAL handle, double* target, std::size_t length), {
  const list = Emval.toValue(handle);
  const start = target >>> 3;
  let index = 0;
  while (index < length && typeof list[index] === "number") HEAPF64[start + index] = list[index++];
  return index;
});
EM_JS(double, numberProperty, (emscripten::EM_VAL object, emscripten::EM_VAL key), {
  const value = Emval.toValue(object)[Emval.toValue(key)];
  return typeof value === "number" ? value : NaN;
});
// clang-format on

}  // namespace

std::string Place::spelt() const {
  if (parent == nullptr || (parent->silent && !key.empty())) {
    return std::string(key);
  }
  return key.empty() ? element(parent->spelt(), index) : parent->spelt() + "." + std::string(key);
}

void refuse(const Place& place, std::string_view expected, const val& value) {
  if (value.isUndefined()) {
    throw InvalidInput(place.spelt(), isMissing());
  }
  throw InvalidInput(place.spelt(),
                     {FaultCode::wrongType,
                      "must be " + std::string(expected) + ", not " + describe(value),
                      {.noun = std::string(expected)}});
}

double readNumber(const val& value, const Place& place) {
  if (!value.isNumber()) {
    refuse(place, "a number", value);
  }
  return value.as<double>();
}

bool readBoolean(const val& value, const Place& place) {
  if (!value.isTrue() && !value.isFalse()) {
    refuse(place, "true or false", value);
  }
  return value.isTrue();
}

std::string readString(const val& value, const Place& place) {
  if (!value.isString()) {
    refuse(place, "text", value);
  }
  return value.as<std::string>();
}

std::size_t readChoice(const val& value, const Place& place,
                       std::span<const std::string_view> names) {
  const auto found =
      value.isString() ? std::ranges::find(names, value.as<std::string>()) : names.end();
  if (found == names.end()) {
    std::string expected = "one of ";
    for (const std::string_view name : names) {
      expected += (name == names.front() ? "" : ", ") + inQuotes(name);
    }
    refuse(place, expected, value);
  }
  return static_cast<std::size_t>(found - names.begin());
}

std::size_t lengthOfList(const val& value, const Place& place) {
  if (!isList(value.as_handle())) {
    refuse(place, "a list", value);
  }
  static const val key("length");
  const auto length = value[key].as<std::size_t>();
  if (const Fault fault = wrongLength(length, 0, longestList)) {
    throw InvalidInput(place.spelt(), *fault);
  }
  return length;
}

void readNumbers(const val& value, const Place& place, std::vector<double>& target) {
  target.resize(lengthOfList(value, place));
  const std::size_t copied = copyNumbers(value.as_handle(), target.data(), target.size());
  if (copied < target.size()) {
    refuse({.parent = &place, .index = copied}, "a number", value[copied]);
  }
}

void requireObject(const val& value, const Place& place) {
  if (!isRecord(value.as_handle())) {
    refuse(place, "an object", value);
  }
}

std::vector<std::string> keysOf(const val& object) {
  static const val keys = val::global("Object")["keys"];
  return emscripten::vecFromJSArray<std::string>(keys(object));
}

double numberAt(const val& object, const val& key) {
  return numberProperty(object.as_handle(), key.as_handle());
}

Campaign campaignFromJs(const val& campaign) {
  return fieldsFromJs<Campaign>(campaign, "campaign", claimIdsOf(campaign));
}

}  // namespace banditscope::js
