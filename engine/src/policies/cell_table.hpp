#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "simulation/evidence.hpp"

namespace banditscope {

/// What a policy keeps for each segment and arm, so as not to work it out on every tick.
template <class T>
class CellTable {
 public:
  /// Sets every cell to `value(segment, arm)`.
  template <class Value>
  void fill(const Evidence& evidence, Value value) {
    arms_ = evidence.armCount();
    cells_.resize(evidence.segmentCount() * arms_);
    for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
      cells_[cell] = value(cell / arms_, cell % arms_);
    }
  }

  [[nodiscard]] std::size_t armCount() const { return arms_; }

  /// By arm.
  std::span<T> operator[](std::size_t segment) { return {&cells_[segment * arms_], arms_}; }
  std::span<const T> operator[](std::size_t segment) const {
    return {&cells_[segment * arms_], arms_};
  }

 private:
  std::size_t arms_ = 0;
  std::vector<T> cells_;
};

}  // namespace banditscope
