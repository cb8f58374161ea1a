#pragma once

// Campaigns like real outbound: outcomes arrive over weeks, replies outnumber meetings, arms are
// built from parts and wear out. Each cell's outcomes are a Poisson process with a random stream of
// its own, so two policies that meet one seed meet the same luck.

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <string_view>
#include <vector>

#include "banditscope/planning/model/cell.hpp"
#include "stats/ziggurat.hpp"

namespace banditscope::planning {

struct FieldKind {
  std::string_view name;
  /// Otherwise outcomes come at once, rates are twice as high, and only totals are kept.
  bool dated = true;
  bool replies = false;
  bool misleading = false;
  bool parts = false;
  bool wear = false;
  bool ownWinners = false;
  double cellNoise = 0.15;
  /// Whether idle replies share each cell's noise and each arm's wear, or only the arm's first
  /// lift.
  bool closeReplies = false;
};

inline constexpr auto fieldKinds = std::to_array<FieldKind>({
    {.name = "late"},
    {.name = "replies", .replies = true},
    {.name = "misleading", .replies = true, .misleading = true},
    {.name = "parts", .parts = true},
    {.name = "wear", .wear = true},
    {.name = "all", .replies = true, .parts = true, .wear = true},
    {.name = "same-order", .dated = false, .cellNoise = 0},
    {.name = "mild-differences", .dated = false},
    {.name = "own-winners", .dated = false, .ownWinners = true, .cellNoise = 0},
    {.name = "close-replies", .replies = true, .closeReplies = true},
    {.name = "close-all", .replies = true, .parts = true, .wear = true, .closeReplies = true},
});

/// Gives the lifts of one test of six arms.
using LiftSource = std::function<std::vector<double>(Random&)>;

inline double logNormal(double median, double spread, Random& random) {
  return median * std::exp(spread * drawNormal(random));
}

/// Log-normal, with a spread that varies as it does between Upworthy's tests.
inline std::vector<double> generatedLifts(Random& random) {
  const double spread = logNormal(0.23, 0.4, random);
  std::vector<double> lifts(6);
  std::ranges::generate(lifts, [&] { return logNormal(1, spread, random); });
  const double mean = std::accumulate(lifts.begin(), lifts.end(), 0.0) / 6;
  std::ranges::for_each(lifts, [mean](double& lift) { lift /= mean; });
  return lifts;
}

class FieldCampaign {
 public:
  static constexpr std::size_t segments = 4;
  static constexpr Count batch = 500;

  FieldCampaign(const FieldKind& kind, std::uint64_t seed,
                const LiftSource& source = generatedLifts)
      : kind_(kind), random_(seed, Stream::conditions) {
    std::vector<double> lifts = source(random_);
    if (kind.parts) {
      lifts = combine(lifts, source(random_));
    }
    std::vector<double> idle = kind.misleading ? source(random_) : lifts;
    std::ranges::for_each(idle, [this](double& lift) { lift = logNormal(lift, 0.15, random_); });
    arms_ = lifts.size();
    worn_ = kind.wear ? static_cast<std::size_t>(std::ranges::max_element(lifts) - lifts.begin())
                      : arms_;
    const auto bases = kind.dated ? std::array{0.004, 0.006, 0.009, 0.012}
                                  : std::array{0.008, 0.012, 0.018, 0.025};
    for (std::size_t i = 0; i < segments * arms_; ++i) {
      const std::size_t arm = i % arms_;
      lifts = kind.ownWinners && arm == 0 ? source(random_) : lifts;
      data.cells.push_back({.segment = i / arms_, .arm = arm});
      data.cells[i].replies = kind.replies ? std::optional(0.0) : std::nullopt;
      const double base = bases[i / arms_];
      const double noisy = logNormal(base, kind.cellNoise, random_);
      const double idleRate = 5 * (kind.closeReplies ? noisy : base) * idle[arm];
      bookers_.emplace_back(noisy * lifts[arm], seed, 2 * i);
      idlers_.emplace_back(kind.replies ? idleRate : 0, seed, (2 * i) + 1);
    }
  }

  /// What an export would hold today. Nobody in it is pending.
  Dataset data;

  /// Of a cell in the coming week, before the week's own luck.
  [[nodiscard]] double rate(std::size_t cell) const { return bookers_[cell].rate * wear(cell); }

  [[nodiscard]] std::vector<Count> evenSplit() const {
    return std::vector<Count>(data.cells.size(), std::round(batch / static_cast<double>(arms_)));
  }

  /// Sends from Monday to Friday and waits for Sunday. Returns the meetings expected to be lost.
  double sendWeek(std::span<const Count> sends) {
    const double luck = kind_.dated ? logNormal(1, 0.15, random_) : 1;
    double lost = 0;
    for (std::size_t i = 0; i < sends.size(); ++i) {
      std::ranges::for_each(data.cells[i].cohorts, [](Cohort& cohort) { cohort.age += 7; });
      double best = 0;
      for (std::size_t arm = 0; arm < arms_; ++arm) {
        best = std::max(best, rate((data.cells[i].segment * arms_) + arm));
      }
      lost += sends[i] * (best - rate(i));
      for (int day = 0; day < 5; ++day) {
        sendDay(i, day, std::floor((sends[i] + day) / 5), luck);
      }
    }
    ++week_;
    std::erase_if(coming_, [this](const Outcome& outcome) { return arrive(outcome); });
    return lost;
  }

 private:
  struct Process {
    Process(double usualRate, std::uint64_t seed, std::uint64_t index)
        : rate(usualRate), random(seed, Stream::outcomes, index), wait(drawExponential(random)) {}

    template <class Visit>
    void advance(double people, Visit visit) {
      for (wait -= people * rate; wait < 0; wait += drawExponential(random)) {
        visit(random);
      }
    }

    double rate;
    Random random;
    double wait;
  };

  struct Outcome {
    std::size_t cell;
    std::size_t cohort;
    bool isMeeting;
    double days;
  };

  std::vector<double> combine(std::span<const double> subjects, std::span<const double> bodies) {
    data.parts = {{.levels = 4}, {.levels = 3}};
    std::vector<double> lifts;
    for (std::size_t arm = 0; arm < 12; ++arm) {
      data.parts[0].levelOfArm.emplace_back(arm / 3);
      data.parts[1].levelOfArm.emplace_back(arm % 3);
      lifts.push_back(logNormal(subjects[arm / 3] * bodies[arm % 3], 0.08, random_));
    }
    return lifts;
  }

  /// The best arm slides to half its rate between weeks 10 and 14.
  [[nodiscard]] double wear(std::size_t cell) const {
    const double slide = std::clamp((static_cast<double>(week_) - 9) / 4, 0.0, 1.0);
    return data.cells[cell].arm == worn_ ? 1 - (slide / 2) : 1;
  }

  void sendDay(std::size_t i, int day, Count people, double luck) {
    Cell& cell = data.cells[i];
    cell.sends += people;
    if (!kind_.dated) {
      bookers_[i].advance(people, [&cell](Random&) { cell.meetings += 1; });
      cell.meetings = std::min(cell.meetings, cell.sends);
    } else if (people > 0) {
      const std::size_t cohort = cell.cohorts.size();
      cell.cohorts.push_back({.week = week_, .age = 6.0 - day, .reached = people});
      // People are mailed in the middle of the day.
      const auto reply = [&](Random& random) {
        const double days = 0.5 + logNormal(3, 0.8, random);
        if (kind_.replies) {
          coming_.push_back({i, cohort, false, std::floor(days)});
        }
        return days;
      };
      bookers_[i].advance(people * luck * wear(i), [&](Random& random) {
        const double replied = reply(random);
        coming_.push_back({i, cohort, true, std::floor(replied + logNormal(6, 0.7, random))});
      });
      idlers_[i].advance(people * luck * (kind_.closeReplies ? wear(i) : 1), reply);
    }
  }

  bool arrive(const Outcome& outcome) {
    Cell& cell = data.cells[outcome.cell];
    Cohort& cohort = cell.cohorts[outcome.cohort];
    if (outcome.days > cohort.age) {
      return false;
    }
    std::vector<Count>& delays = outcome.isMeeting ? data.delays.meetings : data.delays.replies;
    const auto day = static_cast<std::size_t>(outcome.days);
    delays.resize(std::max(delays.size(), day + 1));
    delays[day] += 1;
    (outcome.isMeeting ? cohort.meetings : cohort.replies) += 1;
    if (outcome.isMeeting) {
      cell.meetings += 1;
    } else {
      cell.replies = cell.replies.value_or(0) + 1;
    }
    return true;
  }

  FieldKind kind_;
  Random random_;
  std::size_t arms_ = 0;
  std::size_t worn_ = 0;
  std::size_t week_ = 0;
  std::vector<Process> bookers_;
  std::vector<Process> idlers_;
  std::vector<Outcome> coming_;
};

}  // namespace banditscope::planning
