#pragma once

// Elementary functions on all of a panel's nodes at once. With no branch, table or call they run in
// vector registers, which the C library's cannot.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numbers>

#include "stats/quadrature.hpp"

namespace banditscope {

inline NodeValues sum(NodeValues a, const NodeValues& b) {
  for (std::size_t k = 0; k < panelNodes; ++k) {
    a[k] += b[k];
  }
  return a;
}

inline NodeValues product(NodeValues a, const NodeValues& b) {
  for (std::size_t k = 0; k < panelNodes; ++k) {
    a[k] *= b[k];
  }
  return a;
}

/// Horner's rule; the highest power comes first.
template <std::size_t terms>
[[gnu::always_inline]] inline NodeValues polynomial(const std::array<double, terms>& coefficients,
                                                    const NodeValues& x) {
  NodeValues value{};
  value.fill(coefficients[0]);
#pragma GCC unroll 1
  for (std::size_t term = 1; term < terms; ++term) {
    for (std::size_t k = 0; k < panelNodes; ++k) {
      value[k] = (value[k] * x[k]) + coefficients[term];
    }
  }
  return value;
}

/// e^x - `less`, for x up to 700, to 1 part in 10^11; far better near 0, also when `less` is 1.
inline NodeValues exponentials(const NodeValues& x, double less) {
  static constexpr std::array series{1.0 / 362880, 1.0 / 40320, 1.0 / 5040, 1.0 / 720, 1.0 / 120,
                                     1.0 / 24,     1.0 / 6,     0.5,        1.0};
  // Adding this rounds to a whole number and leaves it in the low bits.
  constexpr double shifter = 0x1.8p52;
  NodeValues scale{};
  NodeValues rest{};
#pragma GCC unroll 1
  for (std::size_t k = 0; k < panelNodes; ++k) {
    const double bounded = std::max(x[k], -700.0);
    const double shifted = (bounded * std::numbers::log2e) + shifter;
    scale[k] = std::bit_cast<double>((std::bit_cast<std::uint64_t>(shifted) + 1023) << 52U);
    rest[k] = bounded - ((shifted - shifter) * std::numbers::ln2);
  }
  NodeValues result = polynomial(series, rest);
  for (std::size_t k = 0; k < panelNodes; ++k) {
    result[k] = (scale[k] - less) + (scale[k] * rest[k] * result[k]);
  }
  return result;
}

/// ln(1 + x) = 2 atanh(x / (2 + x)), for x from -0.4 to 0.9, to 1 part in 10^10; far better near 0.
inline NodeValues logsOfOnePlus(const NodeValues& x) {
  static constexpr std::array series{2.0 / 17, 2.0 / 15, 2.0 / 13, 2.0 / 11, 2.0 / 9,
                                     2.0 / 7,  2.0 / 5,  2.0 / 3,  2.0};
  NodeValues z{};
  NodeValues squared{};
  for (std::size_t k = 0; k < panelNodes; ++k) {
    z[k] = x[k] / (2 + x[k]);
    squared[k] = z[k] * z[k];
  }
  NodeValues result = polynomial(series, squared);
  for (std::size_t k = 0; k < panelNodes; ++k) {
    result[k] *= z[k];
  }
  return result;
}

}  // namespace banditscope
