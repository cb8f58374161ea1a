#pragma once

#include <cstddef>

namespace banditscope {

struct Limits {
  std::size_t arms = 200;
  std::size_t segments = 200;
  std::size_t claims = 1'000;
  std::size_t comparedArms = 1'000;
  std::size_t interventions = 100'000;
  std::size_t nameLength = 500;
  std::size_t textLength = 20'000;
  double count = 1e9;
  double ticks = 5e9;
  double tracedTicks = 1e5;
  double smallestShape = 0.01;
  double largestShape = 1e12;
  double unsubscribeWeight = 100;
  double rounds = 1e6;
  /// Rounds times arms: a Monte Carlo comparison holds all its draws at once.
  double draws = 2e7;
  double curvePoints = 4'096;
  /// The longest batch, and the longest delay: outcomes are held in memory meanwhile.
  double lag = 1e6;
  std::size_t shifts = 100;
  double shiftFactor = 100;
  double fastestTurnover = 100;
  double studySends = 1e8;
  double studyRuns = 1e5;
  /// Sends times runs times policies.
  double studyTotal = 1e11;
  std::size_t resultRows = 250'000;
  /// Different weeks in all the rows together: ten years.
  std::size_t resultWeeks = 530;
  /// One row of a file. A spreadsheet may save every column that it has.
  std::size_t rowBytes = 8'000'000;
  std::size_t columns = 16'384;
  std::size_t people = 20'000'000;
  /// The oldest cohort, and the longest delay: a century.
  double resultDays = 36'600;
  std::size_t resultParts = 20;
  std::size_t prospects = 2'000'000;
  double seed = 9'007'199'254'740'991.0;
};

inline constexpr Limits limits;

}  // namespace banditscope
