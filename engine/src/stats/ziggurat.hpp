#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "banditscope/stats/random.hpp"

namespace banditscope {

/// Standard normal and exponential draws by the ziggurat method (Marsaglia and Tsang, 2000).
namespace ziggurat {

inline constexpr std::size_t layers = 256;

/// Layer i spans [0, edge[i]) and heights from height[i] to height[i + 1]. Layer 0 holds the tail.
struct Table {
  std::array<double, layers + 1> edge;
  std::array<double, layers + 1> height;
};

Table normalTable() noexcept;
Table exponentialTable() noexcept;
inline const Table normal = normalTable();
inline const Table exponential = exponentialTable();

/// These settle the few points that fall outside a layer's core.
double settleNormal(std::size_t layer, double x, Random& random);
double settleExponential(std::size_t layer, double x, Random& random);

}  // namespace ziggurat

/// Uses the low 40 bits of `word`, which leaves the top 24 to the caller.
[[gnu::always_inline]] inline double drawNormal(std::uint64_t word, Random& random) {
  const std::size_t layer = (word >> 32U) % ziggurat::layers;
  const double position = (static_cast<std::int32_t>(word) + 0.5) * 0x1p-31;
  const double x = position * ziggurat::normal.edge[layer];
  if (std::abs(x) < ziggurat::normal.edge[layer + 1]) [[likely]] {
    return x;
  }
  return ziggurat::settleNormal(layer, x, random);
}

inline double drawNormal(Random& random) { return drawNormal(random.word(), random); }

inline double drawExponential(Random& random) {
  const std::uint64_t word = random.word();
  const std::size_t layer = word % ziggurat::layers;
  const double position = static_cast<double>(static_cast<std::int64_t>(word >> 11U)) * 0x1p-53;
  const double x = position * ziggurat::exponential.edge[layer];
  if (x < ziggurat::exponential.edge[layer + 1]) [[likely]] {
    return x;
  }
  return ziggurat::settleExponential(layer, x, random);
}

}  // namespace banditscope
