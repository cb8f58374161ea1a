#pragma once

// XXH64 and not XXH3, whose 128-bit products WebAssembly lacks.
#define XXH_NO_XXH3
#define XXH_FORCE_ALIGN_CHECK 0
#include <xxhash.h>

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "results/words.hpp"

namespace banditscope::results {

[[gnu::noinline, gnu::flatten]] inline std::uint64_t hashOf(std::string_view text) {
  return XXH64(text.data(), text.size(), 0);
}

struct Hash {
  // NOLINTBEGIN(readability-identifier-naming): Boost fixes the names.
  using is_transparent = void;
  using is_avalanching = std::true_type;
  // NOLINTEND(readability-identifier-naming)

  std::size_t operator()(std::string_view text) const {
    return static_cast<std::size_t>(hashOf(text));
  }
  template <class Key>
    requires std::has_unique_object_representations_v<Key>
  [[gnu::flatten]] std::size_t operator()(const Key& key) const {
    return static_cast<std::size_t>(XXH64(&key, sizeof key, 0));
  }
};

/// Keyed by text, or by a struct of whole numbers.
template <class Key, class Value>
using HashMap = boost::unordered_flat_map<Key, Value, Hash, std::equal_to<>>;

/// Remembers an answer for each distinct cell, and starts afresh when the cells grow too many.
template <class Value>
class CellCache {
 public:
  template <class Ask>
  Value get(std::string_view cell, Ask ask) {
    if (cell.size() > ShortText::longest) {
      return lookUp(cell, ask);
    }
    // A column of labels has a few short values, which are compared faster than they are hashed.
    const ShortText text(cell);
    Recent& recent = recent_[text.slot(recentBits)];
    if (!recent.isSet || recent.text != text) [[unlikely]] {
      recent = {.text = text, .answer = lookUp(cell, ask), .isSet = true};
    }
    return recent.answer;
  }

 private:
  static constexpr std::size_t mostBytes = 16'000'000;
  static constexpr unsigned recentBits = 7;

  struct Recent {
    ShortText text;
    Value answer{};
    bool isSet = false;
  };

  template <class Ask>
  [[gnu::noinline]] Value lookUp(std::string_view cell, Ask ask) {
    if (const auto known = answers_.find(cell); known != answers_.end()) {
      return known->second;
    }
    bytes_ += cell.size() + sizeof(std::string);
    if (bytes_ > mostBytes) {
      answers_.clear();
      bytes_ = 0;
    }
    return answers_.emplace(cell, ask()).first->second;
  }

  std::vector<Recent> recent_ = std::vector<Recent>(1U << recentBits);
  HashMap<std::string, Value> answers_;
  std::size_t bytes_ = 0;
};

}  // namespace banditscope::results
