#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace banditscope::planning {

inline constexpr int daysInWeek = 7;

/// Days since 1970-01-01, from a date such as 2026-11-30; empty for any other text.
std::optional<int> dayOf(std::string_view date);

std::string dateOf(int day);

/// The Monday on or before a day.
int mondayOf(int day);

/// Orders the names of weeks by their numbers, so that w2 comes before w10 and dates are in order.
bool isEarlierWeek(std::string_view a, std::string_view b);

}  // namespace banditscope::planning
