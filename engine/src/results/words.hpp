#pragma once

// Tests of eight bytes at once, after Warren, Hacker's Delight, section 6-1.

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace banditscope::results {

static_assert(std::endian::native == std::endian::little);

using Word = std::uint64_t;

constexpr Word repeated(char byte) {
  return 0x0101010101010101U * static_cast<unsigned char>(byte);
}

inline constexpr Word topBits = repeated('\x80');

inline Word wordAt(const char* bytes) {
  Word word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

/// Sets the top bit of the first byte that is below the ASCII `limit`, and perhaps of later ones.
constexpr Word bytesBelow(Word word, char limit) {
  return (word - repeated(limit)) & ~word & topBits;
}

constexpr Word bytesEqual(Word word, char byte) { return bytesBelow(word ^ repeated(byte), 1); }

constexpr int firstMarked(Word marks) { return std::countr_zero(marks) / 8; }

/// For ASCII only.
constexpr Word lowerCased(Word word) {
  return word | (((word + repeated(0x80 - 'A')) & ~(word + repeated(0x7f - 'Z')) & topBits) >> 2U);
}

/// A text of up to three words, held by overlapping loads that read nothing outside it.
struct ShortText {
  static constexpr std::size_t longest = 3 * sizeof(Word);

  ShortText() = default;
  explicit ShortText(std::string_view text) : size(text.size()) {
    if (size >= sizeof(Word)) {
      first = wordAt(&text.front());
      middle = wordAt(text.data() + (size - sizeof(Word)) / 2);
      last = wordAt(text.data() + size - sizeof(Word));
    } else if (size >= 4) {
      std::uint32_t head = 0;
      std::uint32_t tail = 0;
      std::memcpy(&head, text.data(), 4);
      std::memcpy(&tail, text.data() + size - 4, 4);
      first = head | Word{tail} << 32U;
    } else if (size > 0) {
      const auto byte = [&](std::size_t at) { return Word{static_cast<unsigned char>(text[at])}; };
      first = byte(0) | byte(size / 2) << 8U | byte(size - 1) << 16U;
    }
  }

  /// Fibonacci hashing, into a table of 2^bits.
  [[nodiscard]] std::size_t slot(unsigned bits) const {
    return static_cast<std::size_t>((first ^ std::rotl(last, 29)) * 0x9e3779b97f4a7c15U >>
                                    (64 - bits));
  }

  bool operator==(const ShortText&) const = default;

  Word first = 0;
  Word middle = 0;
  Word last = 0;
  std::size_t size = 0;
};

}  // namespace banditscope::results
