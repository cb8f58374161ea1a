#pragma once

#include <cmath>
#include <limits>
#include <ranges>
#include <span>
#include <vector>

#include "banditscope/checks.hpp"
#include "shapes.hpp"

namespace banditscope::js {

/// Where a value sits in the input. It is spelt out only for an error.
struct Place {
  const Place* parent = nullptr;
  /// Empty for an element of a list.
  std::string_view key;
  std::size_t index = 0;
  /// A silent root is named only when it is itself at fault: `arms[0]`, not `campaign.arms[0]`.
  bool silent = false;

  [[nodiscard]] std::string spelt() const;
};

[[noreturn]] void refuse(const Place& place, std::string_view expected, const val& value);
double readNumber(const val& value, const Place& place);
bool readBoolean(const val& value, const Place& place);
std::string readString(const val& value, const Place& place);
std::size_t readChoice(const val& value, const Place& place,
                       std::span<const std::string_view> names);
std::size_t lengthOfList(const val& value, const Place& place);
/// In one call, however many there are.
void readNumbers(const val& value, const Place& place, std::vector<double>& target);
void requireObject(const val& value, const Place& place);
std::vector<std::string> keysOf(const val& object);

/// Other fields are ignored, but one that looks like a field that was left out is a misspelling:
/// reading `claim` as no claims at all would walk an arm past the Gate.
void refuseMisspellings(const val& object, const Place& place,
                        std::span<const std::string_view> known,
                        std::span<const std::string_view> absent);

template <class T>
void read(const val& value, const Place& place, T& target);

/// A field that is null or left out keeps its default, unless that is `missing`.
template <class T>
void readFields(const val& object, const Place& place, T& target) {
  std::vector<std::string_view> absent;
  forEachField<T>([&]<std::size_t index>() {
    auto& field = boost::pfr::get<index>(target);
    const Place inside{.parent = &place, .key = fieldName<T, index>};
    if constexpr (fieldName<T, index> == "base") {
      readFields(object, place, field);
    } else if (const val value = object[fieldKey<T, index>()];
               !value.isUndefined() && !value.isNull()) {
      read(value, inside, field);
    } else {
      if constexpr (std::same_as<decltype(field), double&>) {
        if (std::isnan(field)) {
          throw InvalidInput(inside.spelt(), "is missing");
        }
      }
      absent.push_back(inside.key);
    }
  });
  if (!absent.empty()) {
    static constexpr auto known = boost::pfr::names_as_array<T>();
    refuseMisspellings(object, place, known, absent);
  }
}

template <std::ranges::range List>
void readList(const val& value, const Place& place, List& target) {
  const std::size_t length = lengthOfList(value, place);
  if constexpr (requires { target.clear(); }) {
    target.clear();
  } else if (length != target.size()) {
    throw InvalidInput(place.spelt(), "must have " + std::to_string(target.size()) + " entries");
  }
  for (std::size_t index = 0; index < length; ++index) {
    if constexpr (requires { target.clear(); }) {
      target.emplace_back();
    }
    read(value[index], {.parent = &place, .index = index}, target[index]);
  }
}

template <class T>
void read(const val& value, const Place& place, T& target) {
  if constexpr (std::same_as<T, bool>) {
    target = readBoolean(value, place);
  } else if constexpr (std::same_as<T, double>) {
    target = readNumber(value, place);
  } else if constexpr (Number<T>) {
    const double number = readNumber(value, place);
    if (const Fault fault = notWhole(number, 0, std::numeric_limits<int>::max())) {
      throw InvalidInput(place.spelt(), *fault);
    }
    target = static_cast<T>(number);
  } else if constexpr (std::same_as<T, std::string>) {
    target = readString(value, place);
  } else if constexpr (std::is_enum_v<T>) {
    static constexpr auto names = namesOf(T{});
    target = static_cast<T>(readChoice(value, place, names));
  } else if constexpr (Optional<T>) {
    if (!value.isUndefined() && !value.isNull()) {
      read(value, place, target.emplace());
    }
  } else if constexpr (Dictionary<T>) {
    requireObject(value, place);
    for (const std::string& key : keysOf(value)) {
      read(value[key], {.parent = &place, .key = key}, target[key]);
    }
  } else if constexpr (std::same_as<T, std::vector<double>>) {
    readNumbers(value, place, target);
  } else if constexpr (std::ranges::range<T>) {
    readList(value, place, target);
  } else {
    requireObject(value, place);
    readFields(value, place, target);
  }
}

/// An argument whose errors are named from `name`, as in `beliefs[2].alpha`.
template <class T>
T fromJs(const val& value, std::string_view name) {
  T target{};
  read(value, {.key = name}, target);
  return target;
}

/// An object whose errors are named from its own fields, as in `arms[2].id`.
template <class T>
T fieldsFromJs(const val& value, std::string_view name) {
  T target{};
  read(value, {.key = name, .silent = true}, target);
  return target;
}

/// The same, for an object that may be left out.
template <class T>
T optionsFromJs(const val& value, std::string_view name = "options") {
  return value.isUndefined() ? T{} : fieldsFromJs<T>(value, name);
}

}  // namespace banditscope::js
