// P(arm i is best) is the integral of its density times every other arm's distribution function.
// All arms share one sweep of panels down the logit axis, and each distribution function is the
// running integral of its own density, so no incomplete beta function is needed.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <utility>

#include "banditscope/stats/contest.hpp"
#include "stats/logit_density.hpp"
#include "stats/node_math.hpp"
#include "stats/quadrature.hpp"

namespace banditscope {
namespace {

/// A belief is ignored where its density is under e^-20 of its peak: 2e-9 of its mass a side.
constexpr double tailDrop = 20;

struct Runner {
  std::size_t index;
  Belief belief;
  LogitDensity density;
  double upper;
  double lower;
  /// At the centre of the latest panel; empty before its first.
  std::optional<double> logDensity;
  /// The mass above the current panel.
  double passed = 0;
  NodeValues mass{};
  NodeValues below{};
  NodeValues earlierBelow{};
  /// P(best) so far, kept by node until the end.
  NodeValues wins{};
};

/// The widest panel down from `y` that resolves a belief whose shapes sum to `total`.
double panelWidth(double y, double total) {
  // Far from the logistic's bend a density is a plain exponential, and panels can grow.
  const double pastBend = std::abs(y) - std::log1p(total);
  const double widest = std::clamp(pastBend / 3, 2.0, 100.0);
  const auto twoDeviations = [total](double at) {
    return 4 * std::cosh(at / 2) / std::sqrt(total);
  };
  const double width = std::min(widest, twoDeviations(y));
  return y > 0 ? std::min(width, twoDeviations(std::max(0.0, y - width))) : width;
}

double totalOf(const Runner& runner) { return runner.belief.alpha + runner.belief.beta; }

/// Turns a panel's densities into masses and the distribution function.
void accumulate(Runner& runner, const NodeValues& density, double halfWidth) {
  const PanelRule& rule = panelRule();
  NodeValues below{};
  below.fill(1 - runner.passed);
  double passed = runner.passed;
#pragma GCC unroll 1
  for (std::size_t j = 0; j < panelNodes; ++j) {
    const double mass = halfWidth * rule.weight[j] * density[j];
    runner.mass[j] = mass;
    passed += mass;
    for (std::size_t k = 0; k < panelNodes; ++k) {
      below[k] -= mass * rule.above[j][k];
    }
  }
  runner.passed = passed;
  runner.below = below;
}

class Sweep {
 public:
  Sweep(std::span<const Belief> beliefs, Pairs pairs) : pairs_(pairs), count_(beliefs.size()) {
    runners_.reserve(count_);
    for (std::size_t i = 0; i < count_; ++i) {
      const LogitDensity density(beliefs[i]);
      runners_.push_back({.index = i,
                          .belief = beliefs[i],
                          .density = density,
                          .upper = density.upperEnd(tailDrop),
                          .lower = density.lowerEnd(tailDrop)});
    }
    waiting_.reserve(count_);
    active_.reserve(count_);
    for (Runner& runner : runners_) {
      waiting_.push_back(&runner);
    }
    std::ranges::sort(waiting_, {},
                      [](const Runner* runner) { return std::pair(runner->upper, runner->index); });
    losses_.resize(pairs == Pairs::include ? count_ * count_ : 0);
  }

  Contest run() {
    double y = 0;
    while (!active_.empty() || !waiting_.empty()) {
      if (active_.empty()) {
        y = waiting_.back()->upper;
        activateNext();
      }
      const double width = nextWidth(y);
      weigh(y - (width / 2), width / 2);
      if (!decided_) {
        scoreBest();
      }
      if (pairs_ == Pairs::include) {
        scorePairs();
      } else if (decided_) {
        break;
      }
      y -= width;
      retire(y);
    }
    return finish();
  }

 private:
  void activateNext() {
    active_.push_back(waiting_.back());
    waiting_.pop_back();
  }

  /// Also brings in the beliefs that begin inside the panel.
  double nextWidth(double y) {
    double sharpest = 0;
    for (const Runner* runner : active_) {
      sharpest = std::max(sharpest, totalOf(*runner));
    }
    double width = panelWidth(y, sharpest);
    while (!waiting_.empty() && waiting_.back()->upper > y - width) {
      const Runner& next = *waiting_.back();
      if (totalOf(next) > sharpest) {
        sharpest = totalOf(next);
        const double narrower = panelWidth(y, sharpest);
        if (next.upper <= y - narrower) {
          return y - next.upper;
        }
        width = std::min(width, narrower);
      }
      activateNext();
    }
    return width;
  }

  /// Fills in each active belief's mass and distribution function at the panel's nodes.
  void weigh(double centre, double halfWidth) {
    const PanelRule& rule = panelRule();
    // Densities are taken relative to the centre, and from whichever of θ and 1 - θ is smaller.
    const bool mirrored = centre > 0;
    const double centreRate = rateFromOdds(std::exp(-std::abs(centre)));
    const double sign = mirrored ? -1 : 1;
    NodeValues step{};
    for (std::size_t k = 0; k < panelNodes; ++k) {
      step[k] = sign * halfWidth * rule.node[k];
    }
    NodeValues growth = exponentials(step, 1);
    for (std::size_t k = 0; k < panelNodes; ++k) {
      growth[k] *= centreRate;
      rate_[k] = (mirrored ? 1 : 0) + (sign * (centreRate + growth[k]) / (1 + growth[k]));
    }
    const NodeValues logGrowth = logsOfOnePlus(growth);
    const double stepBack = sign * (std::exchange(centre_, centre) - centre);
    const double logGrowthBack = std::log1p(centreRate * std::expm1(stepBack));

    for (Runner* runner : active_) {
      const double shape = mirrored ? runner->belief.beta : runner->belief.alpha;
      const double total = totalOf(*runner);
      const double logCentre =
          runner->logDensity ? *runner->logDensity - ((shape * stepBack) - (total * logGrowthBack))
                             : runner->density.logAt(centre);
      runner->logDensity = logCentre;
      NodeValues logDensity{};
      for (std::size_t k = 0; k < panelNodes; ++k) {
        logDensity[k] = logCentre + (shape * step[k]) - (total * logGrowth[k]);
      }
      accumulate(*runner, exponentials(logDensity, 0), halfWidth);
    }
  }

  void scoreBest() {
    // Each arm's rivals are those before it times those after it.
    NodeValues allBelow{};
    allBelow.fill(1);
    for (Runner* runner : active_) {
      runner->earlierBelow = allBelow;
      allBelow = product(allBelow, runner->below);
    }
    NodeValues laterBelow{};
    laterBelow.fill(1);
    NodeValues bestMass{};
    for (Runner* runner : active_ | std::views::reverse) {
      const NodeValues wins = product(runner->mass, product(runner->earlierBelow, laterBelow));
      laterBelow = product(laterBelow, runner->below);
      runner->wins = sum(runner->wins, wins);
      bestMass = sum(bestMass, wins);
    }
    contest_.expectedBest +=
        std::inner_product(bestMass.begin(), bestMass.end(), rate_.begin(), 0.0);
    // This is the chance that the highest rate is still further down.
    decided_ = allBelow.front() < 1e-9;
  }

  /// Arms become active in order, so each is scored against those that came before it.
  void scorePairs() {
    for (std::size_t late = 1; late < active_.size(); ++late) {
      const Runner& runner = *active_[late];
      for (std::size_t early = 0; early < late; ++early) {
        const Runner& rival = *active_[early];
        losses_[(rival.index * count_) + runner.index] +=
            std::inner_product(runner.mass.begin(), runner.mass.end(), rival.below.begin(), 0.0);
      }
    }
  }

  void retire(double y) {
    decided_ =
        std::erase_if(active_, [y](const Runner* runner) { return runner->lower >= y; }) > 0 ||
        decided_;
  }

  Contest finish() {
    contest_.pBest.reserve(count_);
    for (const Runner& runner : runners_) {
      contest_.pBest.push_back(
          std::max(0.0, std::accumulate(runner.wins.begin(), runner.wins.end(), 0.0)));
    }
    const double total = std::accumulate(contest_.pBest.begin(), contest_.pBest.end(), 0.0);
    for (double& pBest : contest_.pBest) {
      pBest /= total;
    }
    contest_.expectedBest /= total;
    if (pairs_ == Pairs::include) {
      fillHeadToHead();
    }
    return std::move(contest_);
  }

  void fillHeadToHead() {
    contest_.beats.assign(count_, std::vector<std::optional<double>>(count_));
    for (std::size_t i = 0; i < count_; ++i) {
      for (std::size_t j = i + 1; j < count_; ++j) {
        const bool iIsEarlier = runners_[i].upper > runners_[j].upper;
        const auto [early, late] = iIsEarlier ? std::pair(i, j) : std::pair(j, i);
        const double upset = runners_[i].belief == runners_[j].belief
                                 ? 0.5
                                 : std::clamp(losses_[(early * count_) + late], 0.0, 1.0);
        contest_.beats[late][early] = upset;
        contest_.beats[early][late] = 1 - upset;
      }
    }
  }

  Pairs pairs_;
  std::size_t count_;
  std::vector<Runner> runners_;
  /// Not yet reached, the highest last. Their distribution functions are still 1.
  std::vector<Runner*> waiting_;
  std::vector<Runner*> active_;
  double centre_ = 0;
  NodeValues rate_{};
  /// `[early][late]`: the chance that the arm reached first has the lower rate.
  std::vector<double> losses_;
  bool decided_ = false;
  Contest contest_;
};

}  // namespace

Contest exactContest(std::span<const Belief> beliefs, Pairs pairs) {
  return beliefs.empty() ? Contest{} : Sweep(beliefs, pairs).run();
}

}  // namespace banditscope
