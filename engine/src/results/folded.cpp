#include "results/folded.hpp"

#include <algorithm>

#include "banditscope/results/cells.hpp"
#include "results/words.hpp"

namespace banditscope::results {
namespace {

struct Letter {
  /// 0 where ASCII has no such letter.
  char ascii = 0;
  std::size_t bytes = 1;
};

char asciiFor(unsigned code) {
  if (code >= 0xff01 && code <= 0xff5e) {
    return static_cast<char>(code - 0xfee0);
  }
  if ((code >= 0x2000 && code <= 0x200b) || code == 0x202f || code == 0x205f || code == 0x3000 ||
      code == 0xfeff) {
    return ' ';
  }
  if ((code >= 0x2010 && code <= 0x2015) || code == 0x2212) {
    return '-';
  }
  return code == 0x2019 ? '\'' : '\0';
}

Letter firstLetter(std::string_view text) {
  const auto byte = [&](std::size_t at) -> unsigned {
    return static_cast<unsigned char>(text[at]);
  };
  if (byte(0) < 0x80) {
    return {.ascii = text[0] >= '\t' && text[0] <= '\r' ? ' ' : text[0]};
  }
  if (text.starts_with("\u00a0")) {
    return {.ascii = ' ', .bytes = 2};
  }
  if (byte(0) >> 4U == 0xe && text.size() >= 3) {
    const unsigned code = (byte(0) & 15U) << 12U | (byte(1) & 63U) << 6U | (byte(2) & 63U);
    if (const char ascii = asciiFor(code); ascii != 0) {
      return {.ascii = ascii, .bytes = 3};
    }
  }
  return {};
}

bool isVisibleAscii(char letter) { return static_cast<signed char>(letter) > ' '; }

bool endsInSpace(std::string_view text, std::size_t bytes) {
  if (text.size() < bytes) {
    return false;
  }
  const Letter letter = firstLetter(text.substr(text.size() - bytes));
  return letter.ascii == ' ' && letter.bytes == bytes;
}

[[gnu::noinline]] std::string_view withoutSpaces(std::string_view cell) {
  while (!cell.empty() && !isVisibleAscii(cell.front()) && firstLetter(cell).ascii == ' ') {
    cell.remove_prefix(firstLetter(cell).bytes);
  }
  for (std::size_t bytes = 1; bytes <= 3 && !cell.empty() && !isVisibleAscii(cell.back());) {
    if (endsInSpace(cell, bytes)) {
      cell.remove_suffix(bytes);
      bytes = 1;
    } else {
      ++bytes;
    }
  }
  return cell;
}

}  // namespace

std::string_view trimmed(std::string_view cell) {
  const bool isTrim = cell.empty() || (isVisibleAscii(cell.front()) && isVisibleAscii(cell.back()));
  return isTrim ? cell : withoutSpaces(cell);
}

[[gnu::noinline]] Folded::Folded(std::string_view cell) {
  cell = trimmed(cell);
  if (cell.size() > letters_.size()) {
    cell = "?";
  }
  // Plain ASCII goes eight bytes at a time.
  std::size_t size = 0;
  while (size < cell.size() && cell.size() >= sizeof(Word)) {
    const std::size_t at = std::min(size, cell.size() - sizeof(Word));
    const Word word = wordAt(cell.data() + at);
    if (((word & topBits) | bytesBelow(word, ' ')) != 0) {
      break;
    }
    const Word small = lowerCased(word);
    std::memcpy(letters_.data() + at, &small, sizeof small);
    size = at + sizeof(Word);
  }
  for (std::size_t at = size; at < cell.size();) {
    const Letter letter =
        isVisibleAscii(cell[at]) ? Letter{.ascii = cell[at]} : firstLetter(cell.substr(at));
    const char byte = letter.ascii != 0 ? letter.ascii : cell[at];
    // À to Þ follow the byte C3, and lie 32 below their small letters as A to Z do.
    const bool isCapital =
        (byte >= 'A' && byte <= 'Z') ||
        (at > 0 && cell[at - 1] == '\xc3' && static_cast<unsigned char>(byte) < 0x9f);
    letters_[size++] = isCapital ? static_cast<char>(byte + 32) : byte;
    at += letter.bytes;
  }
  size_ = size;
}

}  // namespace banditscope::results
