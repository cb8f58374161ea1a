#pragma once

#include <Eigen/Core>

#include "banditscope/stats/random.hpp"
#include "planning/model/series.hpp"

namespace banditscope::planning {

using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;
using Index = Eigen::Index;

/// Over one panel's cells, and on the stack.
using PanelMatrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::ColMajor,
                                  largestPanel, largestPanel>;
using PanelVector = Eigen::Matrix<double, Eigen::Dynamic, 1, Eigen::ColMajor, largestPanel, 1>;

inline Index indexOf(std::size_t position) { return static_cast<Index>(position); }

// The matrices below are symmetric and positive definite.

/// Inverts in place. Returns the logarithm of the determinant that it had.
double invert(Eigen::Ref<Matrix> matrix);

/// log ∫ exp(score'x - x' precision x / 2) dx, less a constant. Overwrites both.
double logIntegral(Matrix& precision, Vector& score);

/// A normal draw around 0.
Vector drawAround(Matrix covariance, Random& random);

PanelMatrix product(const PanelMatrix& left, const PanelMatrix& right);

}  // namespace banditscope::planning
