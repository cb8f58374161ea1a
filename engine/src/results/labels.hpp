#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "banditscope/results/spec.hpp"
#include "results/hashing.hpp"

namespace banditscope::results {

/// One way in which a file writes a label.
struct Spelling {
  Label label;
  /// Shared by the spellings of one label. 0 is the blank label.
  std::uint32_t id = 0;
  std::size_t uses = 0;
};

/// The arms of a file, or its segments, or the like, each with a small whole number.
class Labels {
 public:
  /// Past `most` spellings, every new one reads as blank.
  Labels(LabelRole role, Columns columns, Vocabulary& vocabulary, std::size_t most);

  const Spelling& read(const Splitter& row);
  /// For a name that no cell need hold.
  const Spelling& named(const std::string& name);

  [[nodiscard]] bool hasOverflowed() const { return hasOverflowed_; }
  /// By id, each as it is most often written.
  [[nodiscard]] std::vector<std::string> names() const;
  /// Adds the labels that were written in several ways.
  void addRespelt(std::vector<std::vector<std::string>>& respelt) const;

 private:
  Spelling* ask(const Splitter& row);
  Spelling* add(Label label);

  LabelRole role_;
  Columns columns_;
  Vocabulary* vocabulary_;
  std::size_t most_;
  std::deque<Spelling> spellings_;
  Spelling blank_;
  Spelling* only_ = nullptr;
  CellCache<Spelling*> byCells_;
  HashMap<std::string, Spelling*> byLabel_;
  HashMap<std::string, std::uint32_t> byName_;
  HashMap<std::string, std::uint32_t> ids_{{"", 0}};
  std::string joined_;
  bool hasOverflowed_ = false;
};

}  // namespace banditscope::results
