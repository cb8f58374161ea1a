#include "banditscope/study/study.hpp"

#include <emscripten/bind.h>

#include "from_js.hpp"
#include "to_js.hpp"

namespace banditscope::js {
namespace {

/// Embind copies what it hands to JavaScript, and a study cannot be copied.
struct Handle {
  std::shared_ptr<Study> study;
};

struct Range {
  std::size_t from = 0;
  std::size_t to = 0;
};

/// A part's numbers cross in one call, not one by one.
StudyPart partFrom(const val& part) {
  const auto [from, to] = fieldsFromJs<Range>(part, "part");
  lengthOfList(part["numbers"], {.key = "numbers"});
  return {.from = from,
          .to = to,
          .numbers = emscripten::convertJSArrayToNumberVector<double>(part["numbers"])};
}

}  // namespace

EMSCRIPTEN_BINDINGS(study) {
  using emscripten::function;

  function(
      "study", +[](const val& campaign, const val& options) {
        return answer(
            [&] { return study(campaignFromJs(campaign), optionsFromJs<StudyOptions>(options)); });
      });
  function(
      "openStudy", +[](const val& campaign, const val& options) {
        return answer([&] {
          return val(Handle{std::make_shared<Study>(campaignFromJs(campaign),
                                                    optionsFromJs<StudyOptions>(options))});
        });
      });

  emscripten::class_<Handle>("Study")
      .function(
          "perform",
          +[](Handle& handle, const val& range, const val& ticks) {
            return answer([&] {
              const auto [from, to] = fieldsFromJs<Range>(range, "range");
              return handle.study->perform(from, to, fromJs<Count>(ticks, "ticks"));
            });
          })
      .function(
          "add",
          +[](Handle& handle, const val& part) {
            return answer([&] { handle.study->add(partFrom(part)); });
          })
      .function(
          "result", +[](Handle& handle) { return answer([&] { return handle.study->result(); }); })
      .function(
          "runs", +[](Handle& handle) { return answer([&] { return handle.study->runs(); }); });
}

}  // namespace banditscope::js
