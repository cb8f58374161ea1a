#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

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

/// Quickselect with no branch on the data, which `std::nth_element` would mispredict every other
/// time. The draws are in random order, so any of them is a fair pivot. It overwrites both lists.
template <class Order>
double select(std::span<double> draws, std::size_t rank, Order before, std::span<double> room) {
  for (;;) {
    const double pivot = draws.front();
    std::size_t earlier = 0;
    std::size_t later = 0;
    for (const double draw : draws) {
      draws[earlier] = draw;
      room[later] = draw;
      earlier += static_cast<std::size_t>(before(draw, pivot));
      later += static_cast<std::size_t>(before(pivot, draw));
    }
    if (rank <= earlier) {
      draws = draws.first(earlier);
    } else if (rank > draws.size() - later) {
      rank -= draws.size() - later;
      room = std::exchange(draws, room.first(later));
    } else {
      return pivot;
    }
  }
}

/// The draw that comes `rank`th in the given order, counting from 1, without sorting. Deal the
/// draws into piles: the answer is no later than the `rank`th of the piles' firsts, and only piles
/// whose first is within that bound need be looked through. `room` holds three times the draws.
template <class Order>
double rankedDraw(std::span<const double> draws, std::size_t rank, Order before,
                  std::span<double> room) {
  const std::size_t piles = std::min(4 * rank, draws.size());
  const std::span<double> firsts = room.last(piles);
  std::ranges::copy(draws.first(piles), firsts.begin());
  for (std::size_t start = piles; start < draws.size(); start += piles) {
    const std::size_t count = std::min(piles, draws.size() - start);
#pragma GCC unroll 4
    for (std::size_t pile = 0; pile < count; ++pile) {
      firsts[pile] = std::min(firsts[pile], draws[start + pile], before);
    }
  }
  const std::span<double> kept = room.first(draws.size());
  const std::span<double> spare = room.subspan(draws.size(), draws.size());
  std::ranges::copy(firsts, kept.begin());
  const double bound = select(kept.first(piles), rank, before, spare);
  std::size_t count = 0;
  for (std::size_t pile = 0; pile < piles; ++pile) {
    for (std::size_t at = pile; !before(bound, firsts[pile]) && at < draws.size(); at += piles) {
      kept[count] = draws[at];
      count += static_cast<std::size_t>(!before(bound, draws[at]));
    }
  }
  return select(kept.first(count), rank, before, spare);
}

}  // namespace

Contest sampledContest(std::span<const Belief> beliefs, std::size_t rounds, std::uint64_t seed) {
  const std::size_t count = beliefs.size();
  const auto share = [rounds](double part) { return part / static_cast<double>(rounds); };
  std::vector<double> odds(count * rounds);
  const auto drawsOf = [&](std::size_t arm) {
    return std::span(odds).subspan(arm * rounds, rounds);
  };

  std::vector<double> room(3 * rounds);
  Random random(seed, Stream::analysis);
  for (std::size_t arm = 0; arm < count; ++arm) {
    BetaSampler(beliefs[arm]).fillOdds(drawsOf(arm), std::span(room).first(rounds), random);
  }

  std::vector<double> best(rounds);
  for (std::size_t arm = 0; arm < count; ++arm) {
    std::ranges::transform(best, drawsOf(arm), best.begin(),
                           [](double a, double b) { return std::max(a, b); });
  }

  Contest contest{.beats = HeadToHead(count, HeadToHead::value_type(count))};
  const auto tail = static_cast<std::size_t>(std::ceil(intervalTail * static_cast<double>(rounds)));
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
  std::ranges::transform(best, best.begin(), rateFromOdds);
  contest.expectedBest = share(std::reduce(best.begin(), best.end()));
  return contest;
}

}  // namespace banditscope
