#include "banditscope/results/identity.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "banditscope/results/cells.hpp"
#include "results/folded.hpp"
#include "results/hashing.hpp"
#include "results/words.hpp"

namespace banditscope::results {
namespace {

constexpr auto npos = std::string_view::npos;

bool isAscii(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return static_cast<signed char>(byte) >= 0; });
}

/// A handle such as @Ann is an id.
bool hasInnerAt(std::string_view text) { return !text.starts_with('@') && text.find('@') != npos; }

/// "Ann <ann@example.com>" gives what is in the brackets.
std::string_view withoutName(std::string_view text) {
  const std::size_t open = text.rfind('<');
  return text.ends_with('>') && open != npos && text.find('@', open) != npos
             ? trimmed(text.substr(open + 1, text.size() - open - 2))
             : text;
}

/// Beyond ASCII; a space or control character; the ":" of mailto; the "<" after a name.
Word unusualIn(Word word) {
  return (word & topBits) | bytesBelow(word, '!') | bytesEqual(word, ':') | bytesEqual(word, '<');
}

/// No word for a missing value ends in a digit.
bool isShortNumberedId(std::string_view cell) {
  return !cell.empty() && isDigit(cell.back()) && std::ranges::all_of(cell, [](char byte) {
    return static_cast<signed char>(byte) > ' ' && byte != '@';
  });
}

/// For a cell whose spelling differs at most in case, as nearly all do: eight bytes at a time.
std::optional<Identity> identifyPlain(std::string_view cell) {
  std::array<char, 96> lower;
  if (cell.size() < sizeof(Word)) {
    return isShortNumberedId(cell) ? std::optional(Identity{Identity::Kind::id, keyOf(cell)})
                                   : std::nullopt;
  }
  if (cell.size() > lower.size() || cell[0] == '@' || cell[0] == '-') {
    return std::nullopt;
  }
  Word atSigns = 0;
  Word unusual = 0;
  for (std::size_t next = 0; next < cell.size(); next += sizeof(Word)) {
    const std::size_t at = std::min(next, cell.size() - sizeof(Word));
    const Word word = wordAt(cell.data() + at);
    atSigns |= bytesEqual(word, '@');
    unusual |= unusualIn(word);
    const Word small = lowerCased(word);
    std::memcpy(lower.data() + at, &small, sizeof small);
  }
  if (unusual != 0) {
    return std::nullopt;
  }
  return atSigns != 0 ? Identity{Identity::Kind::address, keyOf({lower.data(), cell.size()})}
                      : Identity{Identity::Kind::id, keyOf(cell)};
}

}  // namespace

[[gnu::noinline]] std::string spellingOf(std::string_view cell, const Unicode& unicode) {
  std::string text(withoutName(trimmed(cell)));
  if (!isAscii(text) && unicode.normalized != nullptr) {
    text = unicode.normalized(text);
  }
  std::erase_if(text, [](char byte) { return static_cast<unsigned char>(byte) < ' '; });
  text = std::string(withoutName(trimmed(text)));
  if (!hasInnerAt(text)) {
    return isMissing(text) ? "" : text;
  }
  if (!isAscii(text) && unicode.lowerCased != nullptr) {
    text = unicode.lowerCased(text);
  }
  for (char& letter : text) {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  constexpr std::string_view scheme = "mailto:";
  return text.starts_with(scheme) ? text.substr(scheme.size()) : text;
}

std::uint64_t keyOf(std::string_view spelling) { return hashOf(spelling); }

Identity identify(std::string_view cell, const Unicode& unicode) {
  if (const std::optional<Identity> plain = identifyPlain(cell)) {
    return *plain;
  }
  const std::string spelling = spellingOf(cell, unicode);
  if (spelling.empty()) {
    return {};
  }
  return {hasInnerAt(spelling) ? Identity::Kind::address : Identity::Kind::id, keyOf(spelling)};
}

bool isAddress(std::string_view spelling) {
  return spelling.size() < 400 && hasInnerAt(spelling) && !spelling.ends_with('@') &&
         std::ranges::count(spelling, '@') == 1 && spelling.find(' ') == npos;
}

bool isDeliverable(std::string_view spelling) {
  if (!isAddress(spelling) || spelling.find_first_of("\"(),:;<>[\\]") != npos) {
    return false;
  }
  const std::string_view domain = spelling.substr(spelling.find('@') + 1);
  return domain.find('.') != npos && domain.find("..") == npos && !domain.starts_with('.') &&
         !domain.ends_with('.');
}

}  // namespace banditscope::results
