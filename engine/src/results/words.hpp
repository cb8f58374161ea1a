#pragma once

// Tests of eight bytes at once, after Warren, Hacker's Delight, section 6-1.

#include <bit>
#include <cstdint>
#include <cstring>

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

}  // namespace banditscope::results
