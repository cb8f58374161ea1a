#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "banditscope/stats/random.hpp"

namespace banditscope {

/// Picks an index in proportion to its weight in constant time (Vose's alias method, 1991).
class WeightedChoice {
 public:
  /// No weight may be negative, and one must be positive.
  explicit WeightedChoice(std::span<const double> weights);

  std::size_t operator()(Random& random) const {
    const std::uint64_t word = random.word();
    const Column& column = columns_[((word >> 32U) * columns_.size()) >> 32U];
    return column
        .owners[static_cast<std::size_t>(static_cast<std::uint32_t>(word) >= column.split)];
  }

 private:
  struct Column {
    std::uint32_t split = 0;
    /// Below the split, and from it on.
    std::array<std::uint32_t, 2> owners{};
  };

  std::vector<Column> columns_;
};

}  // namespace banditscope
