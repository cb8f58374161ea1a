#include "planning/week_order.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <optional>
#include <string>
#include <tuple>

#include "planning/calendar.hpp"

namespace banditscope::planning {
namespace {

constexpr int weeksInYear = 52;
constexpr int monthsInYear = 12;
constexpr int lastWeek = 53;

struct Period {
  /// 0 if the name has none.
  int year = 0;
  int number = 0;
  bool isMonth = false;
};

bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }

/// From 1 for "jan" or "january", or else 0.
int monthNamed(std::string_view word) {
  constexpr std::array<std::string_view, monthsInYear> months{
      "january", "february", "march",     "april",   "may",      "june",
      "july",    "august",   "september", "october", "november", "december"};
  const auto month = std::ranges::find_if(
      months, [word](std::string_view name) { return word.size() >= 3 && name.starts_with(word); });
  return month == months.end() ? 0 : static_cast<int>(month - months.begin()) + 1;
}

/// For a name with one number or month and perhaps a year: "W52", "Month 11", "Jan 2027", "KW
/// 1/2027".
std::optional<Period> periodNamed(std::string_view name) {
  Period period;
  int numbers = 0;
  for (std::size_t at = 0; at < name.size();) {
    int number = 0;
    std::string word;
    if (isDigit(name[at])) {
      for (; at < name.size() && isDigit(name[at]); ++at) {
        number = std::min(number * 10 + (name[at] - '0'), 10'000);
      }
    } else {
      for (; at < name.size() && (name[at] | ' ') >= 'a' && (name[at] | ' ') <= 'z'; ++at) {
        word.push_back(static_cast<char>(name[at] | ' '));
      }
      at += word.empty() ? 1U : 0U;
      number = monthNamed(word);
      period.isMonth = period.isMonth || number > 0 || word == "month";
    }
    if (number >= 1970 && number < 2200) {
      period.year = number;
    } else if (number > 0) {
      period.number = number;
      ++numbers;
    }
  }
  return numbers == 1 && period.number <= lastWeek ? std::optional(period) : std::nullopt;
}

}  // namespace

WeekOrder::WeekOrder(const Names& weeks) {
  std::bitset<lastWeek + 1> seen;
  bool areMonths = true;
  bool hasYears = false;
  int lowest = lastWeek;
  int highest = 0;
  for (std::size_t week = 0; week < weeks.size(); ++week) {
    const std::optional<Period> period = periodNamed(weeks[week]);
    if (!period) {
      arePeriods_ = false;
      return;
    }
    seen[static_cast<std::size_t>(period->number)] = true;
    areMonths = areMonths && period->isMonth && period->number <= monthsInYear;
    hasYears = hasYears || period->year != 0;
    lowest = std::min(lowest, period->number);
    highest = std::max(highest, period->number);
  }
  if (hasYears) {
    return;
  }
  // The campaign began after the longest gap, if that is clearly longer than the one at New Year.
  // A holiday of three weeks is not enough.
  const int acrossNewYear =
      std::max(1, lowest + (areMonths ? monthsInYear : weeksInYear) - highest);
  int longest = 2 * acrossNewYear + (areMonths ? 0 : 2);
  for (int before = lowest, number = lowest + 1; number <= highest; ++number) {
    if (!seen[static_cast<std::size_t>(number)]) {
      continue;
    }
    if (number - before > longest) {
      longest = number - before;
      firstNumber_ = number;
    }
    before = number;
  }
}

bool WeekOrder::operator()(std::string_view a, std::string_view b) const {
  const std::optional<Period> left = arePeriods_ ? periodNamed(a) : std::nullopt;
  const std::optional<Period> right = arePeriods_ ? periodNamed(b) : std::nullopt;
  const auto place = [this](const Period& period) {
    return std::tuple(period.year, period.number < firstNumber_, period.number);
  };
  return left && right && place(*left) != place(*right) ? place(*left) < place(*right)
                                                        : isEarlierWeek(a, b);
}

}  // namespace banditscope::planning
