#pragma once

#include <algorithm>

#include "banditscope/results/spec.hpp"

namespace banditscope::results {

/// Labels stand as written, a status is the name of a meaning, and "Total" is no data.
class PlainVocabulary final : public Vocabulary {
 public:
  Label label(LabelRole /*role*/, const std::vector<std::string>& cells,
              const Columns& /*columns*/) override {
    std::string name;
    for (const std::string& cell : cells) {
      name += trimmed(cell);
    }
    return {.name = name,
            .key = name,
            .suspect = name == "Total",
            .leftOut = name == "$multiple" ? "noArm" : ""};
  }

  std::vector<Meaning> status(const std::string& cell, std::size_t /*column*/) override {
    constexpr auto names = namesOf(Meaning{});
    const auto position = static_cast<std::size_t>(std::ranges::find(names, cell) - names.begin());
    return position < names.size() ? std::vector{static_cast<Meaning>(position)}
                                   : std::vector<Meaning>();
  }

  std::optional<bool> flag(const std::string& /*cell*/, std::size_t /*column*/) override {
    return std::nullopt;
  }

  std::string notData(const std::vector<std::string>& /*cells*/, const std::string& /*segment*/,
                      const std::string& arm) override {
    return arm == "Total" ? "total" : "";
  }
};

}  // namespace banditscope::results
