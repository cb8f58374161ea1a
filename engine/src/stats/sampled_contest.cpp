#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "banditscope/stats/contest.hpp"
#include "stats/sampler.hpp"

namespace banditscope {
namespace {

template <class Compare>
double roundsWhere(std::span<const double> draws, Compare holds, std::span<const double> rival) {
  // As wide as a double, so that the comparisons add up in vector registers.
  std::int64_t count = 0;
#pragma GCC unroll 4
  for (std::size_t round = 0; round < draws.size(); ++round) {
    count += static_cast<std::int64_t>(holds(draws[round], rival[round]));
  }
  return static_cast<double>(count);
}

/// The draw that comes `rank`th in the given order, counting from 1, without sorting. Deal the
/// draws into `rank` piles: the answer is no later than the last of the piles' firsts, and that
/// bound rules out nine draws in ten.
template <class Order>
double rankedDraw(std::span<const double> draws, std::size_t rank, Order before,
                  std::span<double> room) {
  std::ranges::copy(draws.first(rank), room.begin());
  for (std::size_t start = rank; start + rank <= draws.size(); start += rank) {
    for (std::size_t pile = 0; pile < rank; ++pile) {
      room[pile] = std::min(room[pile], draws[start + pile], before);
    }
  }
  const double bound = std::ranges::max(room.first(rank), before);
  std::size_t kept = 0;
  for (const double draw : draws) {
    room[kept] = draw;
    kept += static_cast<std::size_t>(!before(bound, draw));
  }
  std::ranges::nth_element(room.first(kept), room.begin() + static_cast<std::ptrdiff_t>(rank - 1),
                           before);
  return room[rank - 1];
}

}  // namespace

Contest sampledContest(std::span<const Belief> beliefs, std::size_t rounds, std::uint64_t seed) {
  const std::size_t count = beliefs.size();
  const auto share = [rounds](double part) { return part / static_cast<double>(rounds); };
  std::vector<double> odds(count * rounds);
  const auto drawsOf = [&](std::size_t arm) {
    return std::span(odds).subspan(arm * rounds, rounds);
  };

  Random random(seed, Stream::analysis);
  for (std::size_t arm = 0; arm < count; ++arm) {
    const BetaSampler sampler(beliefs[arm]);
    for (double& draw : drawsOf(arm)) {
      draw = sampler.odds(random);
    }
  }

  std::vector<double> best(rounds);
  for (std::size_t arm = 0; arm < count; ++arm) {
    std::ranges::transform(best, drawsOf(arm), best.begin(),
                           [](double a, double b) { return std::max(a, b); });
  }

  Contest contest{.beats = HeadToHead(count, HeadToHead::value_type(count))};
  const auto tail = static_cast<std::size_t>(std::ceil(intervalTail * static_cast<double>(rounds)));
  std::vector<double> room(rounds);
  double wins = 0;
  for (std::size_t arm = 0; arm < count; ++arm) {
    const std::span<const double> draws = drawsOf(arm);
    contest.pBest.push_back(roundsWhere(draws, std::equal_to{}, best));
    wins += contest.pBest.back();
    contest.intervals.push_back({rateFromOdds(rankedDraw(draws, tail, std::less{}, room)),
                                 rateFromOdds(rankedDraw(draws, tail, std::greater{}, room))});
    for (std::size_t rival = 0; rival < arm; ++rival) {
      const double beats = roundsWhere(draws, std::greater{}, drawsOf(rival));
      contest.beats[arm][rival] = share(beats);
      contest.beats[rival][arm] = share(static_cast<double>(rounds) - beats);
    }
  }
  // There are more wins than rounds only when draws tie, as they can at exactly 0 or 1.
  for (double& pBest : contest.pBest) {
    pBest /= wins;
  }
  std::ranges::transform(best, room.begin(), rateFromOdds);
  contest.expectedBest = share(std::accumulate(room.begin(), room.end(), 0.0));
  return contest;
}

}  // namespace banditscope
