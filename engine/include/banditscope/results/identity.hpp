#pragma once

// Who is one person. Reading results and assigning prospects both go by this.

#include <cstdint>
#include <string>
#include <string_view>

namespace banditscope::results {

/// The host's Unicode tables, which text beyond ASCII needs. Without them it stands as written.
struct Unicode {
  /// In NFKC, with no invisible characters.
  std::string (*normalized)(const std::string&) = nullptr;
  std::string (*lowerCased)(const std::string&) = nullptr;
};

struct Identity {
  enum class Kind : std::uint8_t { nobody, id, address };

  Kind kind = Kind::nobody;
  /// XXH64 of the spelling, which stands for the person so that no address is held. Stored results
  /// hold these keys, so they must never change.
  std::uint64_t key = 0;
};

/// One spelling for a person: an address alone and in lower case, or an id with its capitals. Empty
/// for a missing value.
std::string spellingOf(std::string_view cell, const Unicode& unicode = {});

std::uint64_t keyOf(std::string_view spelling);

Identity identify(std::string_view cell, const Unicode& unicode = {});

/// Whether a spelling has one @, with text on both sides and no space.
bool isAddress(std::string_view spelling);

/// Whether it also has a domain with a dot, and nothing that no unquoted address can hold.
bool isDeliverable(std::string_view spelling);

}  // namespace banditscope::results
