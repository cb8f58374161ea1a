#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace banditscope::planning {

class SquareMatrix {
 public:
  explicit SquareMatrix(std::size_t size = 0) : size_(size), values_(size * size) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  std::span<double> operator[](std::size_t row) { return {&values_[row * size_], size_}; }
  std::span<const double> operator[](std::size_t row) const {
    return {&values_[row * size_], size_};
  }

 private:
  std::size_t size_;
  std::vector<double> values_;
};

/// The factor L of a positive definite A = L Lᵀ. Only the lower triangle of A is read.
class Cholesky {
 public:
  explicit Cholesky(SquareMatrix matrix);

  /// Replaces x by L⁻¹ x.
  void solveLower(std::span<double> x) const;
  /// Replaces x by L⁻ᵀ x.
  void solveUpper(std::span<double> x) const;
  [[nodiscard]] double logDeterminant() const;
  /// Of A, in full.
  [[nodiscard]] SquareMatrix inverse() const;

 private:
  SquareMatrix lower_;
};

/// Over the length of `left`.
double dot(std::span<const double> left, std::span<const double> right);

/// Adds `factor` times `source` to the start of `target`.
void addScaled(std::span<double> target, double factor, std::span<const double> source);

}  // namespace banditscope::planning
