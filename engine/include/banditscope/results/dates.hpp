#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace banditscope::results {

/// Days since 1970. A date stands as it was written, whatever its time zone.
using Day = std::int32_t;

/// Later than any real day, so that a dated send is always the earlier of two.
inline constexpr Day undated = 1'000'000;
inline constexpr std::int32_t secondsInDay = 86'400;

enum class Clock : std::uint8_t { none, local, zoned };

struct Moment {
  Day day = undated;
  /// From the day's start. With a zone it is in UTC, and so may fall outside the day.
  std::int32_t second : 24 = 0;
  Clock clock : 8 = Clock::none;

  [[nodiscard]] bool isDated() const { return day < undated; }
  [[nodiscard]] std::int64_t instant() const { return std::int64_t{day} * secondsInDay + second; }
};

enum class DateOrder : std::uint8_t { dayFirst, monthFirst };

constexpr auto namesOf(DateOrder /*type*/) {
  return std::to_array<std::string_view>({"day-first", "month-first"});
}

/// A day read both ways round. The two differ only for the likes of 03/04/2026.
struct Readings {
  Day dayFirst = undated;
  Day monthFirst = undated;

  [[nodiscard]] Day in(DateOrder order) const {
    return order == DateOrder::dayFirst ? dayFirst : monthFirst;
  }
};

struct Date {
  /// At least one is a real day.
  Readings first;
  /// The same, unless the cell is a range of days.
  Readings last;
  std::int32_t second = 0;
  Clock clock = Clock::none;

  [[nodiscard]] Moment in(DateOrder order) const { return {first.in(order), second, clock}; }
  [[nodiscard]] bool dependsOnOrder() const {
    return first.dayFirst != first.monthFirst || last.dayFirst != last.monthFirst;
  }
  /// The only order in which it is real, if there is just one.
  [[nodiscard]] std::optional<DateOrder> provenOrder() const;
};

/// A date from 1971 to 2199, with or without a time: in figures, with the month's name in one of
/// seven languages, as an ISO week, as Unix time or as a spreadsheet's serial; or a range of two.
std::optional<Date> readDate(std::string_view cell);

}  // namespace banditscope::results
