#pragma once

#include <array>
#include <cstddef>

namespace banditscope {

inline constexpr std::size_t panelNodes = 12;
using NodeValues = std::array<double, panelNodes>;

/// The Gauss-Legendre rule on [-1, 1].
struct PanelRule {
  NodeValues node;
  NodeValues weight;
  /// `above[j][k]` is the share of node j's mass that counts toward the integral from node k to 1,
  /// so one set of density values gives the distribution function at every node.
  std::array<NodeValues, panelNodes> above;
};

const PanelRule& panelRule();

}  // namespace banditscope
