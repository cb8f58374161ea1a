#include "planning/model/matrix.hpp"

#include <cmath>
#include <numeric>
#include <utility>

namespace banditscope::planning {

double dot(std::span<const double> left, std::span<const double> right) {
  return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
}

void addScaled(std::span<double> target, double factor, std::span<const double> source) {
  for (std::size_t i = 0; i < source.size(); ++i) {
    target[i] += factor * source[i];
  }
}

Cholesky::Cholesky(SquareMatrix matrix) : lower_(std::move(matrix)) {
  for (std::size_t i = 0; i < lower_.size(); ++i) {
    const std::span<double> row = lower_[i];
    solveLower(row.first(i));
    row[i] = std::sqrt(row[i] - dot(row.first(i), row));
  }
}

void Cholesky::solveLower(std::span<double> x) const {
  for (std::size_t i = 0; i < x.size(); ++i) {
    x[i] = (x[i] - dot(x.first(i), lower_[i])) / lower_[i][i];
  }
}

void Cholesky::solveUpper(std::span<double> x) const {
  for (std::size_t i = x.size(); i-- > 0;) {
    x[i] /= lower_[i][i];
    addScaled(x, -x[i], lower_[i].first(i));
  }
}

double Cholesky::logDeterminant() const {
  double sum = 0;
  for (std::size_t i = 0; i < lower_.size(); ++i) {
    sum += 2 * std::log(lower_[i][i]);
  }
  return sum;
}

// A⁻¹ is the sum of the outer products of the rows of L⁻¹.
SquareMatrix Cholesky::inverse() const {
  SquareMatrix inverse(lower_.size());
  std::vector<double> row;
  for (std::size_t i = 0; i < lower_.size(); ++i) {
    row.assign(i + 1, 0);
    row[i] = 1;
    solveUpper(row);
    for (std::size_t j = 0; j <= i; ++j) {
      addScaled(inverse[j], row[j], row);
    }
  }
  return inverse;
}

}  // namespace banditscope::planning
