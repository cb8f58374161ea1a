#include "banditscope/study/study.hpp"

#include <emscripten/bind.h>

#include "banditscope/study/results_study.hpp"
#include "from_js.hpp"
#include "to_js.hpp"

namespace banditscope::js {
namespace {

/// Embind copies what it hands to JavaScript, and a study cannot be copied.
struct Handle {
  std::shared_ptr<Study> study;
};

val handleOf(Study study) { return val(Handle{std::make_shared<Study>(std::move(study))}); }

Study resultsStudy(const val& rows, const val& options) {
  return openResultsStudy(
      fromJs<std::vector<planning::ResultRow>>(rows, "rows", claimIdsOf(options)),
      optionsFromJs<ResultsStudyOptions>(options));
}

struct Range {
  std::size_t from = 0;
  std::size_t to = 0;
};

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
          return handleOf(Study(campaignFromJs(campaign), optionsFromJs<StudyOptions>(options)));
        });
      });
  function(
      "studyResults", +[](const val& rows, const val& options) {
        return answer([&] { return resultsStudy(rows, options).performAll(); });
      });
  function(
      "openResultsStudy", +[](const val& rows, const val& options) {
        return answer([&] { return handleOf(resultsStudy(rows, options)); });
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
            return answer([&] { handle.study->add(fieldsFromJs<StudyPart>(part, "part")); });
          })
      .function(
          "result", +[](Handle& handle) { return answer([&] { return handle.study->result(); }); })
      .function(
          "runs", +[](Handle& handle) { return answer([&] { return handle.study->runs(); }); });
}

}  // namespace banditscope::js
