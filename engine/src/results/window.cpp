#include <algorithm>

#include "results/settle.hpp"

namespace banditscope::results {
namespace {

// By four weeks nearly every outcome has come, so a file of nothing but pending people is better
// taken as settled. Otherwise its last date stands, unless it is known to be half a year later.
constexpr Day idleWeeks = 28;
constexpr Day idleMonths = 180;

Day firstSendIn(const Tally& tally) {
  Day first = undated;
  for (const auto& [cohort, counts] : tally.cohorts()) {
    first = counts.reached > 0 ? std::min(first, cohort.day) : first;
  }
  return first;
}

}  // namespace

Idle idleOf(const Span& span, const Timing& timing, bool datesOutcomes) {
  if (!span.lastDate || timing.asOf) {
    return Idle::no;
  }
  const Day gap = timing.savedOn.value_or(timing.today) - *span.lastDate;
  // Today only bounds the day on which a file was saved, and so must be much later to tell.
  if (gap < std::max(timing.savedOn ? idleWeeks : idleMonths, timing.windowDays)) {
    return Idle::no;
  }
  if (timing.savedOn && gap >= idleMonths) {
    return datesOutcomes ? Idle::weeks : Idle::months;
  }
  return datesOutcomes ? Idle::no : Idle::weeks;
}

Window windowOf(const Tally& tally, const Span& span, std::optional<Day> asOf, Day windowDays,
                Idle idle) {
  if (!span.lastDate) {
    return {};
  }
  const Day lastDate = *span.lastDate;
  if (asOf) {
    return {.asOf = asOf, .lastSettled = *asOf - windowDays, .seenBy = std::max(*asOf, lastDate)};
  }
  const Day seenBy = std::max(lastDate, span.lastOutcome.value_or(0));
  // An outcome a whole window after the last send shows that everyone has had their time.
  const Day end = windowDays > 0 && seenBy - lastDate >= windowDays ? seenBy : lastDate;
  if (idle == Idle::months || (idle == Idle::weeks && firstSendIn(tally) > end - windowDays)) {
    const Day gap = idle == Idle::months ? idleMonths : idleWeeks;
    return {
        .asOf = end, .lastSettled = end, .seenBy = std::max(seenBy, lastDate + gap), .ended = true};
  }
  return {.asOf = end, .lastSettled = end - windowDays, .seenBy = seenBy};
}

}  // namespace banditscope::results
