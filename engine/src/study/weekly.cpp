#include "study/weekly.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>

#include "banditscope/planning/decide/burn.hpp"
#include "policies/highest.hpp"
#include "stats/ziggurat.hpp"

namespace banditscope {
namespace {

using planning::Members;

enum class Rule : std::uint8_t { planner, even, greedy, thompson };
constexpr auto ruleIds = std::to_array<std::string_view>({"planner", "even", "greedy", "thompson"});

/// Each of `people` has a uniform number. Visits those whose number is under `bar`, with their
/// place and that number, and skips the rest by geometric gaps.
template <class Visit>
void forEachUnder(double bar, Count people, Random& random, Visit visit) {
  const double scale = -1 / std::log1p(-bar);
  for (Count place = -1; bar > 0;) {
    place += 1 + std::floor(drawExponential(random) * scale);
    if (!(place < people)) {
      return;
    }
    visit(place, bar * random.uniform());
  }
}

class WeeklyAttempt final : public Attempt {
 public:
  WeeklyAttempt(Rule rule, std::shared_ptr<const WeeklyStart> start)
      : rule_(rule),
        start_(std::move(start)),
        segments_(membersBy(start_->data.cells, &planning::Cell::segment)),
        weekLength_(std::accumulate(start_->batches.begin(), start_->batches.end(), 0.0)) {}

  void restart(std::uint64_t seed) override {
    seed_ = seed;
    choices_ = Random(seed, Stream::decisions);
    Random fate(seed, Stream::conditions);
    rates_ = start_->drawRates(fate);
    burn_ = start_->drawBurn(fate);
    data_ = start_->data;
    unsubscribes_ = start_->unsubscribes;
    arrivals_.assign(start_->weeks, {});
    week_ = 0;
    ticks_ = 0;
    score_ = {};
    for (const Awaited& awaited : start_->awaited) {
      // Given that a person has not booked yet, their number is above `rate * due`.
      const double rate = rates_[awaited.cell];
      const double past = rate * awaited.due.front();
      std::vector<double> ranks;
      forEachUnder((rate - past) / (1 - past), awaited.people, fate,
                   [&](Count /*place*/, double number) {
                     ranks.push_back((past + (number * (1 - past))) / rate);
                   });
      schedule(awaited, ranks);
    }
  }

  void runUntil(std::int64_t end) override {
    while (static_cast<Count>(week_ + 1) * weekLength_ <= static_cast<Count>(end)) {
      runWeek();
    }
    ticks_ = end;
  }

  [[nodiscard]] std::int64_t ticks() const override { return ticks_; }
  [[nodiscard]] double regret() const override { return score_.regret; }

  Score finish() override {
    for (std::size_t segment = 0; segment < segments_.size(); ++segment) {
      const Members active = activeIn(segment);
      const double best = bestRateIn(segment);
      if (!active.empty()) {
        const std::size_t favourite = highest(active, choices_, [this](std::size_t cell) {
          return rule_ == Rule::even ? mean(beliefOf(cell)) : sends_[cell];
        });
        score_.foundBest += rates_[favourite] == best ? start_->batches[segment] : 0;
      }
      for (const std::size_t cell : active) {
        score_.endedOnBest += rates_[cell] == best ? sends_[cell] : 0;
      }
    }
    score_.foundBest /= weekLength_;
    score_.endedOnBest /= weekLength_;
    return score_;
  }

 private:
  /// What one week adds to the counts of earlier sends.
  struct Arrival {
    std::size_t cell = 0;
    std::size_t entry = 0;
    Count sends = 0;
    Count meetings = 0;
  };

  void runWeek() {
    if (week_ > 0) {
      takeInResults();
      holdBurners();
    }
    sends_ = split();
    openWeek();
    for (std::size_t segment = 0; segment < segments_.size(); ++segment) {
      send(segment);
    }
    ++week_;
  }

  void takeInResults() {
    for (const Arrival& arrival : arrivals_[week_]) {
      planning::Cell& cell = data_.cells[arrival.cell];
      cell.weeks[arrival.entry].sends += arrival.sends;
      cell.weeks[arrival.entry].meetings += arrival.meetings;
      cell.sends += arrival.sends;
      cell.meetings += arrival.meetings;
      cell.pending = std::max(0.0, cell.pending - arrival.sends);
    }
  }

  void openWeek() {
    std::vector<double>& times = data_.weekTimes;
    while (!times.empty() && times.size() <= start_->firstWeek + week_) {
      times.push_back(times.back() + 1);
    }
  }

  void holdBurners() {
    const auto burners = planning::findBurners(data_.cells, unsubscribes_, start_->burnLimit);
    for (std::size_t i = 0; i < burners.size(); ++i) {
      data_.cells[i].active = start_->data.cells[i].active && (start_->released[i] || !burners[i]);
    }
  }

  /// Whole sends, by cell.
  std::vector<Count> split() {
    if (rule_ == Rule::planner) {
      return week_ == 0 ? start_->firstPlan
                        : allocate(data_.cells, pool(data_, start_->priors), start_->batches,
                                   start_->settings);
    }
    std::vector<Count> sends(data_.cells.size());
    for (std::size_t segment = 0; segment < segments_.size(); ++segment) {
      const Members active = activeIn(segment);
      const std::vector<double> shares =
          rule_ == Rule::even ? sharesAmong(active) : sharesUnderPins(active);
      // Systematic sampling rounds each share up or down, without favouring a place in the list.
      const Count batch = start_->batches[segment];
      double bound = choices_.uniform();
      Count given = 0;
      for (std::size_t k = 0; k < active.size(); ++k) {
        bound += shares[k] * batch;
        const Count upTo = k + 1 == active.size() ? batch : std::min(batch, std::floor(bound));
        sends[active[k]] = upTo - std::exchange(given, upTo);
      }
    }
    return sends;
  }

  /// The planner is bound by the sender's pins, so its rivals are too. If every arm is pinned, the
  /// rest of the batch is divided among them all.
  std::vector<double> sharesUnderPins(const Members& active) {
    Members free = active;
    std::erase_if(free, [this](std::size_t cell) { return data_.cells[cell].pinned.has_value(); });
    const Members& rivals = free.empty() ? active : free;
    const std::vector<double> ofRest = sharesAmong(rivals);
    std::vector<double> shares;
    for (const std::size_t cell : active) {
      shares.push_back(data_.cells[cell].pinned.value_or(0));
    }
    const double rest = std::max(0.0, 1 - std::accumulate(shares.begin(), shares.end(), 0.0));
    for (std::size_t k = 0, next = 0; k < active.size() && next < rivals.size(); ++k) {
      if (active[k] == rivals[next]) {
        shares[k] += rest * ofRest[next++];
      }
    }
    return shares;
  }

  std::vector<double> sharesAmong(const Members& active) {
    std::vector<double> shares(active.size(), 1 / static_cast<double>(active.size()));
    if (rule_ == Rule::thompson) {
      std::vector<Belief> beliefs;
      for (const std::size_t cell : active) {
        beliefs.push_back(beliefOf(cell));
      }
      shares = probabilityBest(beliefs);
    } else if (rule_ == Rule::greedy && !active.empty()) {
      const std::size_t leader =
          highest(active, choices_, [this](std::size_t cell) { return mean(beliefOf(cell)); });
      std::ranges::transform(active, shares.begin(),
                             [leader](std::size_t cell) { return cell == leader ? 1.0 : 0.0; });
    }
    return shares;
  }

  void send(std::size_t segment) {
    const Members& cells = segments_[segment];
    Random luck(seed_, Stream::outcomes, (week_ * segments_.size()) + segment);
    const auto meetings = outcomesIn(segment, rates_, luck);
    const auto unsubscribes = outcomesIn(segment, burn_, luck);
    const double best = bestRateIn(segment);
    Count unsent = start_->batches[segment];
    for (std::size_t k = 0; k < cells.size(); ++k) {
      const std::size_t i = cells[k];
      if (sends_[i] == 0) {
        continue;
      }
      planning::Cell& cell = data_.cells[i];
      schedule({.cell = i, .entry = cell.weeks.size(), .people = sends_[i], .due = start_->due},
               meetings[k]);
      cell.weeks.push_back({.week = start_->firstWeek + week_});
      cell.pending += sends_[i];
      const auto lost = static_cast<Count>(unsubscribes[k].size());
      if (std::optional<Count>& known = unsubscribes_[i]) {
        *known += lost;
      }
      score_.unsubscribes += lost;
      score_.meetings += static_cast<Count>(meetings[k].size());
      score_.regret += sends_[i] * (best - rates_[i]);
      unsent -= sends_[i];
    }
    score_.regret += unsent * best;
  }

  /// For each of the segment's cells, its outcomes, each as a rank from 0 (soonest) to 1. A person
  /// has an outcome if their number is under their arm's rate. The numbers do not depend on the
  /// split, so all policies meet the same people.
  std::vector<std::vector<double>> outcomesIn(std::size_t segment, const std::vector<double>& rates,
                                              Random& luck) const {
    const Members& cells = segments_[segment];
    double bar = 0;
    for (const std::size_t cell : cells) {
      bar = std::max(bar, rates[cell]);
    }
    std::vector<std::vector<double>> ranks(cells.size());
    std::size_t k = 0;
    Count before = 0;
    forEachUnder(bar, start_->batches[segment], luck, [&](Count place, double number) {
      for (; k < cells.size() && place >= before + sends_[cells[k]]; ++k) {
        before += sends_[cells[k]];
      }
      if (k < cells.size() && number < rates[cells[k]]) {
        ranks[k].push_back(number / rates[cells[k]]);
      }
    });
    return ranks;
  }

  /// A meeting is seen once the share that is due has passed its rank.
  void schedule(const Awaited& awaited, const std::vector<double>& ranks) {
    for (std::size_t later = 1; later < awaited.due.size() && week_ + later < start_->weeks;
         ++later) {
      const double from = awaited.due[later - 1];
      const double to = awaited.due[later];
      const auto meetings =
          std::ranges::count_if(ranks, [&](double rank) { return rank >= from && rank < to; });
      arrivals_[week_ + later].push_back({.cell = awaited.cell,
                                          .entry = awaited.entry,
                                          .sends = awaited.people * (to - from),
                                          .meetings = static_cast<Count>(meetings)});
    }
  }

  /// The simulator's belief, with a campaign's default prior and unsubscribe weight.
  [[nodiscard]] Belief beliefOf(std::size_t i) const {
    static const Campaign defaults;
    const planning::Cell& cell = data_.cells[i];
    const Count misses = std::max(0.0, cell.sends - cell.meetings);
    return {.alpha = defaults.prior.alpha + cell.meetings,
            .beta = defaults.prior.beta + misses +
                    ((defaults.unsubscribeWeight - 1) * unsubscribes_[i].value_or(0))};
  }

  [[nodiscard]] Members activeIn(std::size_t segment) const {
    Members active = segments_[segment];
    std::erase_if(active, [this](std::size_t cell) { return !data_.cells[cell].active; });
    return active;
  }

  /// Among the arms that are active at the start, so that all policies have one yardstick.
  [[nodiscard]] double bestRateIn(std::size_t segment) const {
    double best = 0;
    for (const std::size_t cell : segments_[segment]) {
      best = std::max(best, start_->data.cells[cell].active ? rates_[cell] : 0);
    }
    return best;
  }

  Rule rule_;
  std::shared_ptr<const WeeklyStart> start_;
  std::vector<Members> segments_;
  Count weekLength_;

  std::uint64_t seed_ = 0;
  Random choices_{0, Stream::decisions};
  std::size_t week_ = 0;
  std::int64_t ticks_ = 0;
  planning::Dataset data_;
  /// By cell: the hidden truth, the counts that `data_` lacks, and the latest split.
  std::vector<double> rates_;
  std::vector<double> burn_;
  std::vector<std::optional<Count>> unsubscribes_;
  std::vector<Count> sends_;
  /// By the week whose plan first sees them.
  std::vector<std::vector<Arrival>> arrivals_;
  Score score_;
};

}  // namespace

std::vector<std::string> weeklyPolicyIds() { return {ruleIds.begin(), ruleIds.end()}; }

std::unique_ptr<Attempt> weeklyAttemptAt(std::string_view policy,
                                         std::shared_ptr<const WeeklyStart> start) {
  const auto rule = static_cast<Rule>(std::ranges::find(ruleIds, policy) - ruleIds.begin());
  return std::make_unique<WeeklyAttempt>(rule, std::move(start));
}

}  // namespace banditscope
