#pragma once

#include <boost/unordered/unordered_flat_set.hpp>
#include <cstdint>
#include <deque>
#include <limits>
#include <span>

#include "results/settle.hpp"
#include "results/tally.hpp"

namespace banditscope::results {

/// What is true of a row or a person, as bits: a `Meaning`, or one of those below.
using Marks = std::uint16_t;

template <std::same_as<Meaning>... Meanings>
constexpr Marks marksOf(Meanings... meanings) {
  return static_cast<Marks>(((1U << static_cast<unsigned>(meanings)) | ...));
}

/// A yes in the column of the reward.
inline constexpr Marks rewarded = 1U << 12U;
/// Named in the file of bookings.
inline constexpr Marks booked = 1U << 13U;
inline constexpr Marks mixedArms = 1U << 14U;
inline constexpr Marks mixedSegments = 1U << 15U;
/// On a person: some message got through.
inline constexpr Marks reached = marksOf(Meaning::delivered);

inline constexpr std::uint32_t noVariant = std::numeric_limits<std::uint32_t>::max();

struct Send {
  Moment moment;
  std::uint32_t variant = noVariant;
  std::uint16_t mailbox = 0;
  std::uint8_t step = 0;
};

/// 32 bytes, as there may be twenty million.
struct Person {
  std::uint64_t key = 0;
  /// The first message that got through or, failing that, the first that was tried.
  Moment moment;
  std::uint32_t variant = noVariant;
  /// The rows about them that have not been left out already.
  std::uint32_t rows = 0;
  std::uint16_t mailbox = 0;
  /// Outcomes are here only if they have no date.
  Marks marks = 0;
  std::uint8_t step = 0;
  /// In a log of events.
  std::uint8_t sent = 0;
  std::uint8_t delivered = 0;
  std::uint8_t bounced = 0;

  [[nodiscard]] bool has(Marks any) const { return (marks & any) != 0; }
  [[nodiscard]] Send first() const { return {moment, variant, mailbox, step}; }
  /// Keeps a send as the first if no earlier one is known: by time, then by step.
  void offer(const Send& send, bool gotThrough);
};

/// An outcome with a date of its own. Whether it came after the send is known only at the end.
struct Event {
  std::uint32_t person = 0;
  std::uint32_t line = 0;
  Moment moment;
  Marks marks = 0;
};

/// Whether an outcome came before a send, by more than two clocks can differ.
bool isBefore(const Event& event, Moment send);

/// Everyone in a file, found by their key.
class People {
 public:
  People() = default;
  People(const People&) = delete;
  People& operator=(const People&) = delete;
  ~People() = default;

  /// Throws Unreadable past the limit.
  std::uint32_t findOrAdd(std::uint64_t key);

  Person& operator[](std::uint32_t index) { return people_[index]; }
  [[nodiscard]] std::deque<Person>& all() { return people_; }

  /// Gives the person the marks, with the event's date if it has one.
  void record(const Event& event);

  /// Calls `visit(person, events)` for each, in the order in which they were added.
  template <class Visit>
  void forEach(Visit visit) {
    sortEvents();
    auto next = events_.begin();
    for (std::uint32_t index = 0; const Person& person : people_) {
      const auto first = next;
      while (next != events_.end() && next->person == index) {
        ++next;
      }
      visit(person, std::span<const Event>(first, next));
      ++index;
    }
  }

 private:
  /// The set holds positions in `people_`, and so takes five bytes a slot.
  struct Position {
    std::uint32_t index;
  };

  /// Is looked for by its key, and stored as its position.
  struct Newcomer {
    std::uint64_t key;
    std::uint32_t index;

    operator Position() const { return {index}; }
  };

  struct ByKey {
    // NOLINTBEGIN(readability-identifier-naming): Boost fixes the names.
    using is_transparent = void;
    using is_avalanching = std::true_type;
    // NOLINTEND(readability-identifier-naming)
    const std::deque<Person>* people;

    [[nodiscard]] static std::uint64_t keyOf(std::uint64_t key) { return key; }
    [[nodiscard]] static std::uint64_t keyOf(Newcomer person) { return person.key; }
    [[nodiscard]] std::uint64_t keyOf(Position at) const { return (*people)[at.index].key; }
    std::size_t operator()(auto person) const { return static_cast<std::size_t>(keyOf(person)); }
    bool operator()(auto one, auto other) const { return keyOf(one) == keyOf(other); }
  };

  void grow();
  void sortEvents();

  std::deque<Person> people_;
  boost::unordered_flat_set<Position, ByKey, ByKey> positions_{0, ByKey{&people_}, ByKey{&people_}};
  std::size_t room_ = 0;
  std::vector<Event> events_;
};

/// What became of one person, or of many alike.
struct Fate {
  static constexpr std::int16_t noDelay = -1;

  Cohort cohort;
  Marks marks = 0;
  std::array<std::int16_t, responses> delays{noDelay, noDelay, noDelay};

  bool operator==(const Fate&) const = default;
};

/// Decides which of a person's outcomes count, and adds them to the tally.
class Judge {
 public:
  /// `reward` is the marks that are the reward. `unknown` is NaN for each count that the file does
  /// not give, and 0 for the others. Outcomes after `horizon` count, but as if undated.
  Judge(Marks reward, const Counts& unknown, Day horizon)
      : wanted_{reward, marksOf(Meaning::reply), marksOf(Meaning::positiveReply)},
        unknown_(unknown),
        horizon_(horizon) {}

  Fate fateOf(const Person& person, std::span<const Event> events);
  void add(const Fate& fate, Count people, Tally& tally) const;

  /// Outcomes in the file of results that came before the send.
  [[nodiscard]] const Lines& early() const { return early_; }
  [[nodiscard]] std::optional<Day> lastOutcome() const { return lastOutcome_; }
  void setOutcome(Marks reward, const Counts& unknown) {
    wanted_[meetingResponse] = reward;
    unknown_ = unknown;
  }

 private:
  std::array<Marks, responses> wanted_;
  Counts unknown_;
  Day horizon_;
  Lines early_;
  std::optional<Day> lastOutcome_;
};

}  // namespace banditscope::results
