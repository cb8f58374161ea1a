#include <emscripten/bind.h>

#include "banditscope/planning/decide/assign.hpp"
#include "banditscope/planning/draw.hpp"
#include "banditscope/planning/plan.hpp"
#include "from_js.hpp"
#include "to_js.hpp"
#include "unicode.hpp"

namespace banditscope::js {
namespace {

std::vector<planning::ResultRow> rowsFrom(const val& list, const val& options) {
  return fromJs<std::vector<planning::ResultRow>>(list, "rows", claimIdsOf(options));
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
