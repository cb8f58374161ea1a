// The matrices here are so small that column operations beat Eigen's blocked kernels, which would
// also add much to the wasm.

#include "planning/model/algebra.hpp"

#include <algorithm>
#include <cmath>

#include "planning/model/normal.hpp"
#include "stats/ziggurat.hpp"

namespace banditscope::planning {
namespace {

/// A pivot that rounding has brought under this is raised to it.
constexpr double leastPivot = 1e-12;

/// Leaves the Cholesky factor in the lower triangle.
void factorise(Matrix& matrix) {
  for (Index k = 0; k < matrix.rows(); ++k) {
    const Index below = matrix.rows() - k;
    auto column = matrix.col(k).tail(below);
    for (Index j = 0; j < k; ++j) {
      column -= matrix(k, j) * matrix.col(j).tail(below);
    }
    column(0) = std::max(column(0), leastPivot);
    column *= 1 / std::sqrt(column(0));
  }
}

}  // namespace

// Gauss-Jordan elimination, which needs no pivoting on such a matrix (Goodnight, 1979).
double invert(Eigen::Ref<Matrix> matrix) {
  LogProduct determinant;
  for (Index k = 0; k < matrix.rows(); ++k) {
    const double pivot = std::max(matrix(k, k), leastPivot);
    determinant.multiply(pivot);
    for (Index j = 0; j < matrix.cols(); ++j) {
      if (j != k) {
        const double factor = matrix(k, j) / pivot;
        matrix.col(j) -= factor * matrix.col(k);
        matrix(k, j) = factor;
      }
    }
    matrix.col(k) *= -1 / pivot;
    matrix(k, k) = 1 / pivot;
  }
  return determinant.value();
}

double logIntegral(Matrix& precision, Vector& score) {
  factorise(precision);
  LogProduct root;
  for (Index k = 0; k < score.size(); ++k) {
    const Index below = score.size() - k - 1;
    root.multiply(precision(k, k));
    score(k) /= precision(k, k);
    score.tail(below) -= score(k) * precision.col(k).tail(below);
  }
  return (score.squaredNorm() / 2) - root.value();
}

Vector drawAround(Matrix covariance, Random& random) {
  factorise(covariance);
  Vector draw = Vector::Zero(covariance.rows());
  for (Index k = 0; k < draw.size(); ++k) {
    draw.tail(draw.size() - k) += drawNormal(random) * covariance.col(k).tail(draw.size() - k);
  }
  return draw;
}

PanelMatrix product(const PanelMatrix& left, const PanelMatrix& right) {
  return left.lazyProduct(right);
}

}  // namespace banditscope::planning
