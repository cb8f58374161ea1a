#include "fuzz_results.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  banditscope::results::ResultsCase({bytes, size}).run();
  return 0;
}
