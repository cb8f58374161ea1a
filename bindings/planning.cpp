#include <emscripten/bind.h>
#include <emscripten/em_js.h>

#include <array>
#include <vector>

#include "banditscope/planning/decide/assign.hpp"
#include "banditscope/planning/draw.hpp"
#include "banditscope/planning/forecast.hpp"
#include "banditscope/planning/plan.hpp"
#include "banditscope/planning/review.hpp"
#include "from_js.hpp"
#include "to_js.hpp"
#include "unicode.hpp"

namespace banditscope::js {
namespace {

/// A week whose name is short and in ASCII, as a date is. The name ends at a zero.
struct PackedWeek {
  double sends;
  double meetings;
  std::array<char, 16> start;
};
static_assert(sizeof(PackedWeek) == 32);

// Stops at the first week that does not fit, and returns how many it packed.
// clang-format off
EM_JS(std::size_t, packWeeks, (emscripten::EM_VAL handle, void* target, std::size_t length), {
  const list = Emval.toValue(handle);
  for (let index = 0, at = target >>> 0; index < length; index++, at += 32) {
    const { start, sends, meetings } = list[index] ?? {};
    if (typeof start !== "string" || start.length > 15) return index;
    if (typeof sends !== "number" || typeof meetings !== "number") return index;
    HEAPF64[at / 8] = sends;
    HEAPF64[at / 8 + 1] = meetings;
    for (let i = 0; i < start.length; i++) {
      const code = start.charCodeAt(i);
      if (code === 0 || code > 127) return index;
      HEAPU8[at + 16 + i] = code;
    }
  }
  return length;
});
// clang-format on

}  // namespace

/// Weeks are most of a plan's input, so a row's cross in one call.
template <>
void read(const val& value, const Place& place, std::vector<planning::ResultWeek>& target) {
  std::vector<PackedWeek> packed(lengthOfList(value, place));
  const std::size_t count = packWeeks(value.as_handle(), packed.data(), packed.size());
  target.resize(packed.size());
  for (std::size_t i = 0; i < count; ++i) {
    target[i] = {
        .start = packed[i].start.data(), .sends = packed[i].sends, .meetings = packed[i].meetings};
  }
  for (std::size_t i = count; i < target.size(); ++i) {
    read(value[i], {.parent = &place, .index = i, .ownFields = true}, target[i]);
  }
}

template <>
void read(const val& value, const Place& /*place*/, val& target) {
  target = value;
}

namespace {

std::vector<planning::ResultRow> rowsFrom(const val& list, const val& options) {
  return fromJs<std::vector<planning::ResultRow>>(list, "rows", claimIdsOf(options));
}

/// A running test's rows are the user's data, and so are read apart from the rest.
struct RunningOptions {
  val rows;
  planning::PlanOptions options;
  double weeks = planning::weeksInQuarter;
};

planning::Forecast forecastFor(const val& test) {
  requireObject(test, {.key = "test"});
  if (test["rows"].isUndefined()) {
    return forecast(optionsFromJs<planning::NewTest>(test, "test"));
  }
  const auto [rows, options, weeks] = optionsFromJs<RunningOptions>(test, "test");
  return forecast(planning::RunningTest{
      .rows = rowsFrom(rows, test["options"]), .options = options, .weeks = weeks});
}

}  // namespace

EMSCRIPTEN_BINDINGS(planner) {
  using emscripten::function;
  using namespace planning;

  function(
      "plan", +[](const val& rows, const val& options) {
        return answer(
            [&] { return plan(rowsFrom(rows, options), optionsFromJs<PlanOptions>(options)); });
      });
  function("planDefaults", +[] { return toJs(planDefaults); });
  function("forecast", +[](const val& test) { return answer([&] { return forecastFor(test); }); });
  function(
      "review", +[](const val& kept, const val& rows, const val& options) {
        return answer([&] {
          return review(fromJs<SentPlan>(kept, "plan"), rowsFrom(rows, options),
                        options.isUndefined() ? ReviewOptions{}
                                              : fieldsFromJs<ReviewOptions>(options, "options"));
        });
      });
  function(
      "assign", +[](const val& split, const val& prospects, const val& options) {
        return answer([&] {
          return assign(fromJs<Split>(split, "plan"),
                        fromJs<std::vector<Prospect>>(prospects, "prospects"),
                        optionsFromJs<AssignOptions>(options), hostUnicode());
        });
      });
  function(
      "drawCampaign", +[](const val& rows, const val& options) {
        return answer([&] {
          return drawCampaign(rowsFrom(rows, options), optionsFromJs<DrawOptions>(options));
        });
      });
}

}  // namespace banditscope::js
