#include "planning/calendar.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <compare>
#include <cstdio>
#include <utility>

namespace banditscope::planning {
namespace {

namespace chrono = std::chrono;

constexpr std::string_view digits = "0123456789";

std::optional<unsigned> numberIn(std::string_view text) {
  unsigned number = 0;
  const char* end = std::to_address(text.end());
  return std::from_chars(std::to_address(text.begin()), end, number).ptr == end
             ? std::optional(number)
             : std::nullopt;
}

/// Takes a run of digits, or else one character, off the front. Longer numbers sort later.
std::pair<std::size_t, std::string_view> takePiece(std::string_view& text) {
  const std::size_t length = std::min(text.find_first_not_of(digits), text.size());
  std::string_view piece = text.substr(0, std::max<std::size_t>(length, 1));
  text.remove_prefix(piece.size());
  piece.remove_prefix(std::min(piece.find_first_not_of('0'), piece.size() - 1));
  return {length > 0 ? piece.size() : 0, piece};
}

}  // namespace

std::optional<int> dayOf(std::string_view date) {
  if (date.size() != 10 || date[4] != '-' || date[7] != '-') {
    return std::nullopt;
  }
  const auto year = numberIn(date.substr(0, 4));
  const auto month = numberIn(date.substr(5, 2));
  const auto day = numberIn(date.substr(8, 2));
  if (!year || !month || !day) {
    return std::nullopt;
  }
  const chrono::year_month_day civil{chrono::year(static_cast<int>(*year)), chrono::month(*month),
                                     chrono::day(*day)};
  if (!civil.ok()) {
    return std::nullopt;
  }
  return static_cast<int>(chrono::sys_days(civil).time_since_epoch().count());
}

std::string dateOf(int day) {
  const chrono::year_month_day civil{chrono::sys_days(chrono::days(day))};
  std::array<char, 16> text{};
  const int length =
      std::snprintf(text.data(), text.size(), "%04d-%02u-%02u", static_cast<int>(civil.year()),
                    static_cast<unsigned>(civil.month()), static_cast<unsigned>(civil.day()));
  return {text.data(), static_cast<std::size_t>(length)};
}

int mondayOf(int day) {
  const chrono::weekday weekday{chrono::sys_days(chrono::days(day))};
  return day - static_cast<int>((weekday - chrono::Monday).count());
}

bool isEarlierWeek(std::string_view a, std::string_view b) {
  std::string_view left = a;
  std::string_view right = b;
  while (!left.empty() && !right.empty()) {
    if (const auto order = takePiece(left) <=> takePiece(right); std::is_neq(order)) {
      return std::is_lt(order);
    }
  }
  return left.empty() == right.empty() ? a < b : left.empty();
}

}  // namespace banditscope::planning
