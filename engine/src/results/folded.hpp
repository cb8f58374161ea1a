#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace banditscope::results {

constexpr bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }

/// A short cell, trimmed and in lower case, with typographic spaces, dashes and full-width letters
/// as their ASCII forms. It allocates nothing.
class Folded {
 public:
  explicit Folded(std::string_view cell);

  /// A cell too long to be a number, a date or a flag reads as "?".
  [[nodiscard]] std::string_view text() const { return {letters_.data(), size_}; }

 private:
  std::array<char, 100> letters_;
  std::size_t size_ = 0;
};

}  // namespace banditscope::results
