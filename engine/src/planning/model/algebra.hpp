#pragma once

#include <Eigen/Core>
#include <cstddef>

#include "banditscope/stats/random.hpp"

namespace banditscope::planning {

using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;
using Index = Eigen::Index;

inline Index indexOf(std::size_t position) { return static_cast<Index>(position); }

/// Adds `factor` times the `count` numbers from `from` on to those from `to` on.
inline void addScaled(double* __restrict to, const double* __restrict from, Index count,
                      double factor) {
  for (Index i = 0; i < count; ++i) {
    to[i] += factor * from[i];
  }
}

Matrix product(const Matrix& left, const Matrix& right);
Vector product(const Matrix& left, const Vector& right);

// The matrices below are symmetric and positive definite.

/// Inverts in place. Returns the logarithm of the determinant that it had.
double invert(Eigen::Ref<Matrix> matrix);

/// log ∫ exp(score'x - x' precision x / 2) dx, less a constant. Overwrites both.
double logIntegral(Matrix& precision, Vector& score);

/// A normal draw around 0.
Vector drawAround(Matrix covariance, Random& random);

}  // namespace banditscope::planning
