#pragma once

// How the engine's plain types map to JavaScript:
//   aggregate  <-> object, by field name; a field named `base` is merged into its owner
//   vector     <-> array              map      <-> object
//   optional   <-> the value or null  enum     <-> its string from `namesOf`

#include <emscripten/val.h>

#include <boost/pfr.hpp>
#include <concepts>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "banditscope/simulation/roster.hpp"

namespace banditscope::js {

using emscripten::val;

template <class T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;

template <class T>
concept Dictionary = std::same_as<T, std::map<std::string, typename T::mapped_type>>;

template <class T>
concept Number = std::is_arithmetic_v<T> && !std::same_as<T, bool>;

/// Whether an empty optional field is left out instead of being null.
template <class T>
inline constexpr bool omitsEmptyFields =
    std::same_as<T, Intervention> || std::same_as<T, Campaign> || std::same_as<T, Conditions> ||
    std::same_as<T, Shift> || std::same_as<T, FaultValues>;

template <class T, std::size_t index>
inline constexpr std::string_view fieldName = boost::pfr::get_name<index, T>();

inline val stringOf(std::string_view text) { return val(std::string(text)); }

/// Made once, because decoding a string costs more than setting a property.
template <class T, std::size_t index>
const val& fieldKey() {
  static const val key = stringOf(fieldName<T, index>);
  return key;
}

/// Calls `visit.template operator()<index>()` for each field of T.
template <class T, class Visit>
void forEachField(Visit visit) {
  [&]<std::size_t... index>(std::index_sequence<index...>) {
    (visit.template operator()<index>(), ...);
  }(std::make_index_sequence<boost::pfr::tuple_size_v<T>>());
}

}  // namespace banditscope::js
