#include <emscripten/bind.h>

#include "banditscope/limits.hpp"
#include "banditscope/stats/comparison.hpp"
#include "banditscope/stats/curve.hpp"
#include "from_js.hpp"
#include "to_js.hpp"

namespace banditscope::js {
namespace {

std::vector<Belief> beliefsFrom(const val& list) {
  return fromJs<std::vector<Belief>>(list, "beliefs");
}

}  // namespace

EMSCRIPTEN_BINDINGS(beliefs) {
  using emscripten::function;

  function("limits", +[] { return toJs(limits); });
  function(
      "compare", +[](const val& beliefs, const val& method) {
        return answer([&] { return compare(beliefsFrom(beliefs), optionsFromJs<Method>(method)); });
      });
  function(
      "pBest", +[](const val& list) {
        return answer([&] {
          const std::vector<Belief> beliefs = beliefsFrom(list);
          checkBeliefs(beliefs);
          return probabilityBest(beliefs);
        });
      });
  function(
      "curves", +[](const val& beliefs, const val& range) {
        return answer([&] {
          return curves(beliefsFrom(beliefs), optionsFromJs<CurveRange>(range, "range"));
        });
      });
}

}  // namespace banditscope::js
