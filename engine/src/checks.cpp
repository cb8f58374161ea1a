#include "banditscope/checks.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <utility>

namespace banditscope {
namespace {

Objection notBetween(FaultCode code, const std::string& lead, double value, double lowest,
                     double highest, const std::string& unit = "") {
  return {code,
          lead + " from " + spelled(lowest) + " to " + spelled(highest) + unit + ", not " +
              spelled(value),
          {.value = value, .lowest = lowest, .highest = highest}};
}

std::size_t characterCount(std::string_view utf8) {
  const auto startsCharacter = [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; };
  return static_cast<std::size_t>(std::ranges::count_if(utf8, startsCharacter));
}

}  // namespace

Objection::Objection(FaultCode code, std::string reason, FaultValues values)
    : code(code), reason(std::move(reason)), values(std::move(values)) {}

Problem problemAt(std::string_view field, const Objection& objection) {
  return {.field = std::string(field),
          .reason = objection.reason,
          .code = objection.code,
          .values = objection.values};
}

InvalidInput::InvalidInput(Problem problem)
    : std::invalid_argument(problem.field + " " + problem.reason), problem_(std::move(problem)) {}

InvalidInput::InvalidInput(std::string_view field, const Objection& objection)
    : InvalidInput(problemAt(field, objection)) {}

Fault outside(double value, double lowest, double highest) {
  if (value >= lowest && value <= highest) {
    return std::nullopt;
  }
  return notBetween(FaultCode::outOfRange, "must be", value, lowest, highest);
}

Fault notWhole(double value, double lowest, double highest) {
  if (value >= lowest && value <= highest && value == std::floor(value)) {
    return std::nullopt;
  }
  return notBetween(FaultCode::notWhole, "must be a whole number", value, lowest, highest);
}

Fault tooLong(std::string_view text, std::size_t mostCharacters) {
  const std::size_t length = characterCount(text);
  if (length <= mostCharacters) {
    return std::nullopt;
  }
  return Objection(
      FaultCode::tooLong,
      "must have at most " + std::to_string(mostCharacters) + " characters, not " +
          std::to_string(length),
      {.value = static_cast<double>(length), .highest = static_cast<double>(mostCharacters)});
}

Fault blankOrTooLong(std::string_view text, std::size_t mostCharacters) {
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) {
    return Objection(FaultCode::empty, "must not be empty");
  }
  return tooLong(text, mostCharacters);
}

Fault wrongLength(std::size_t length, std::size_t least, std::size_t most) {
  if (length >= least && length <= most) {
    return std::nullopt;
  }
  return notBetween(FaultCode::wrongLength, "must have", static_cast<double>(length),
                    static_cast<double>(least), static_cast<double>(most), " entries");
}

Objection isMissing() { return {FaultCode::absent, "is missing"}; }

Objection unknownName(std::string_view noun, std::string_view name) {
  return {FaultCode::unknownName,
          "names an unknown " + std::string(noun) + ", " + inQuotes(name),
          {.noun = std::string(noun), .name = std::string(name)}};
}

Objection alreadyUsed(std::string_view name) {
  return {FaultCode::repeated,
          "must be unique, but " + inQuotes(name) + " is already used",
          {.name = std::string(name)}};
}

void require(std::string_view field, const Fault& fault) {
  if (fault) {
    throw InvalidInput(field, *fault);
  }
}

std::string element(std::string_view list, std::size_t index) {
  return std::string(list) + "[" + std::to_string(index) + "]";
}

std::string inQuotes(std::string_view text) { return "\"" + std::string(text) + "\""; }

std::string spelled(double number) {
  if (std::isnan(number)) {
    return "NaN";
  }
  if (std::isinf(number)) {
    return number > 0 ? "Infinity" : "-Infinity";
  }
  // std::to_chars would add over 100 KB of tables to the wasm.
  std::array<char, 32> text{};
  const int length =
      std::snprintf(text.data(), text.size(), std::abs(number) < 1e15 ? "%.15g" : "%.16g", number);
  return {text.data(), static_cast<std::size_t>(length)};
}

}  // namespace banditscope
