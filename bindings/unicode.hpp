#pragma once

#include <emscripten/val.h>

#include <string>

#include "banditscope/results/identity.hpp"

namespace banditscope::js {

/// JavaScript's own Unicode tables, so that the module need carry none.
inline results::Unicode hostUnicode() {
  using emscripten::val;
  return {
      .normalized =
          [](const std::string& text) {
            static const val invisible = val::global("RegExp").new_(val("\\p{C}"), val("gu"));
            return val(text)
                .call<val>("normalize", val("NFKC"))
                .call<std::string>("replace", invisible, val(""));
          },
      .lowerCased =
          [](const std::string& text) { return val(text).call<std::string>("toLowerCase"); },
  };
}

}  // namespace banditscope::js
