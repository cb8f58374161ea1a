// Format 1. Each character is a digit from 0 to 63, in the alphabet of base64url. A number is
// written as in a source map, unsigned: five bits a digit, lowest first, with 32 added while more
// follow.
//   roster = 1, list of (segment, arm), list of mailboxes, list of weeks, then people to the end
//   person = key in 11 digits, marks, pair + 1 or 0, [mailbox, step, moment], list of (marks,
//   moment) moment = 0 if undated, or day + 1, clock, [second + 172800]
// A list or a text begins with its length, and a text's bytes are numbers. Marks follow
// `storedMarks`.

#include "results/roster.hpp"

#include <algorithm>
#include <array>

#include "banditscope/limits.hpp"

namespace banditscope::results {
namespace {

constexpr std::uint32_t version = 1;
constexpr std::string_view alphabet =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
constexpr unsigned keyDigits = 11;
constexpr std::int32_t secondsOffset = 2 * secondsInDay;
constexpr std::array storedMarks{reached,
                                 rewarded,
                                 booked,
                                 marksOf(Meaning::reply),
                                 marksOf(Meaning::positiveReply),
                                 marksOf(Meaning::unsubscribe)};

constexpr auto digitValues = [] {
  std::array<std::uint8_t, 256> values{};
  values.fill(255);
  for (std::size_t value = 0; value < alphabet.size(); ++value) {
    values[static_cast<unsigned char>(alphabet[value])] = static_cast<std::uint8_t>(value);
  }
  return values;
}();

class Writer {
 public:
  void number(std::size_t value) {
    for (; value >= 32; value >>= 5U) {
      written += alphabet[(value & 31U) | 32U];
    }
    written += alphabet[value];
  }

  void key(std::uint64_t value) {
    for (unsigned i = 0; i < keyDigits; ++i, value >>= 6U) {
      written += alphabet[value & 63U];
    }
  }

  void text(std::string_view bytes) {
    number(bytes.size());
    for (const char byte : bytes) {
      number(static_cast<unsigned char>(byte));
    }
  }

  void texts(const std::vector<std::string>& list) {
    number(list.size());
    for (const std::string& item : list) {
      text(item);
    }
  }

  void moment(Moment when) {
    number(when.day == undated ? 0 : static_cast<std::size_t>(when.day) + 1);
    if (when.day != undated) {
      number(static_cast<std::size_t>(when.clock));
    }
    if (when.day != undated && when.clock != Clock::none) {
      number(static_cast<std::size_t>(std::int64_t{when.second} + secondsOffset));
    }
  }

  std::string written;
};

unsigned bitsOf(Marks marks, Marks reward) {
  marks =
      (marks & reward & ~booked) != 0 ? marks | rewarded : marks & static_cast<Marks>(~rewarded);
  unsigned bits = 0;
  for (unsigned bit = 0; bit < storedMarks.size(); ++bit) {
    bits |= (marks & storedMarks[bit]) != 0 ? 1U << bit : 0;
  }
  return bits;
}

Marks marksFrom(unsigned bits) {
  Marks marks = 0;
  for (unsigned bit = 0; bit < storedMarks.size(); ++bit) {
    marks |= (bits >> bit & 1U) != 0 ? storedMarks[bit] : Marks{0};
  }
  return marks;
}

}  // namespace

std::string writeRoster(People& people, Marks reward, const Tally& tally, const Names& names) {
  Writer out;
  out.number(version);
  out.number(tally.pairs().size());
  for (const Tally::Pair& pair : tally.pairs()) {
    out.text(names.segments[pair.segment]);
    out.text(names.arms[pair.arm]);
  }
  out.texts(names.mailboxes);
  out.texts(names.weeks);
  const auto matters = [reward](const Event& event) { return bitsOf(event.marks, reward) != 0; };
  people.forEach([&](const Person& person, std::span<const Event> events) {
    const auto kept = static_cast<std::size_t>(std::ranges::count_if(events, matters));
    const bool wasTried = person.variant != noVariant;
    if (!wasTried && kept == 0 && bitsOf(person.marks, reward) == 0) {
      return;
    }
    out.key(person.key);
    out.number(bitsOf(person.marks, reward));
    out.number(wasTried ? tally.pairOf(person.variant) + 1 : 0);
    if (wasTried) {
      out.number(names.mailboxes.empty() ? 0 : person.mailbox);
      out.number(person.step);
      out.moment(person.moment);
    }
    out.number(kept);
    for (const Event& event : events) {
      if (matters(event)) {
        out.number(bitsOf(event.marks, reward));
        out.moment(event.moment);
      }
    }
  });
  return std::move(out.written);
}

RosterReader::RosterReader(std::string_view roster, std::string field)
    : rest_(roster), field_(std::move(field)) {
  if (number(version) != version) {
    refuse();
  }
  for (std::uint32_t left = number(limits.resultRows); left > 0; --left) {
    pairs.push_back({.segment = text(), .arm = text()});
  }
  mailboxes = texts();
  weeks = texts();
}

bool RosterReader::next() {
  if (rest_.empty()) {
    return false;
  }
  person = {};
  for (unsigned i = 0; i < keyDigits; ++i) {
    person.key |= std::uint64_t{digit()} << (6 * i);
  }
  person.marks = marksFrom(number(63));
  if (const std::uint32_t pair = number(pairs.size()); pair > 0) {
    person.variant = pair - 1;
    person.mailbox =
        static_cast<std::uint16_t>(number(std::max<std::size_t>(mailboxes.size(), 1) - 1));
    person.step = static_cast<std::uint8_t>(number(255));
    person.moment = moment(weeks.size());
  } else if (person.has(reached)) {
    refuse();
  }
  events.resize(number(rest_.size()));
  for (Event& event : events) {
    event.marks = marksFrom(number(63) & ~1U);
    event.moment = moment(0);
  }
  return true;
}

unsigned RosterReader::digit() {
  const unsigned value =
      rest_.empty() ? 255 : digitValues[static_cast<unsigned char>(rest_.front())];
  if (value > 63) {
    refuse();
  }
  rest_.remove_prefix(1);
  return value;
}

std::uint32_t RosterReader::number(std::uint64_t most) {
  std::uint64_t value = 0;
  for (unsigned shift = 0; shift <= 30; shift += 5) {
    const unsigned next = digit();
    value |= std::uint64_t{next & 31U} << shift;
    if (next < 32 && value <= most) {
      return static_cast<std::uint32_t>(value);
    }
    if (next < 32) {
      break;
    }
  }
  refuse();
}

std::string RosterReader::text() {
  std::string bytes(number(rest_.size()), '\0');
  for (char& byte : bytes) {
    byte = static_cast<char>(number(255));
  }
  return bytes;
}

std::vector<std::string> RosterReader::texts() {
  std::vector<std::string> list(number(std::min<std::size_t>(rest_.size(), 65'535)));
  for (std::string& item : list) {
    item = text();
  }
  return list;
}

Moment RosterReader::moment(std::size_t namedWeeks) {
  Moment when;
  if (const std::uint32_t day = number(undated + namedWeeks); day > 0) {
    when.day = static_cast<Day>(day - 1);
    when.clock = static_cast<Clock>(number(2));
    if (when.clock != Clock::none) {
      when.second =
          static_cast<std::int32_t>(number(std::uint64_t{10} * secondsInDay)) - secondsOffset;
    }
  }
  return when;
}

void RosterReader::refuse() const {
  throw InvalidInput(field_, "is damaged, or is from a newer banditscope");
}

}  // namespace banditscope::results
