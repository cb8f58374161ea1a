#include "banditscope/results/splitter.hpp"

#include <algorithm>

#include "banditscope/limits.hpp"
#include "banditscope/results/cells.hpp"
#include "banditscope/results/defect.hpp"
#include "results/words.hpp"

namespace banditscope::results {
namespace {

bool isLineEnd(char byte) { return byte == '\n' || byte == '\r'; }

const char* pastSpaces(const char* at) {
  while (*at == ' ') {
    ++at;
  }
  return at;
}

[[noreturn]] void refuse(Cause cause, std::size_t line, std::size_t most = 0) {
  throw Unreadable({.cause = cause, .line = line, .most = static_cast<Count>(most)});
}

char checkedDelimiter(const std::string& delimiter) {
  if (delimiter.size() != 1 || delimiter.find_first_of("\" \r\n") == 0) {
    throw InvalidInput("delimiter", "must be one character, and no quote, space or line end");
  }
  return delimiter[0];
}

}  // namespace

Splitter::Splitter(const Dialect& dialect)
    : cells_(16), delimiter_(checkedDelimiter(dialect.delimiter)), workbook_(dialect.workbook) {}

void Splitter::feed(std::string_view chunk, bool isLast) {
  if (length_ - position_ > limits.rowBytes) {
    refuse(Cause::longRow, nextLine_, limits.rowBytes);
  }
  text_.resize(length_);
  text_.erase(0, position_);
  // With room to spare, one buffer serves a whole file.
  if (const std::size_t needed = text_.size() + chunk.size() + 16; needed > text_.capacity()) {
    text_.reserve(needed + needed / 8);
  }
  text_.append(chunk);
  // A CR at the very end may be half of a CRLF.
  const std::size_t whole = text_.size() - (!isLast && text_.ends_with('\r') ? 1 : 0);
  if (isLast && !text_.empty() && !isLineEnd(text_.back())) {
    text_ += '\n';
  }
  length_ = text_.size();
  end_ = isLast ? length_ : std::string_view(text_).substr(0, whole).find_last_of("\r\n") + 1;
  text_.append(sizeof(Word), '\0');
  position_ = 0;
  size_ = 0;
  isLast_ = isLast;
}

const char* Splitter::endOfCell(const char* at) const {
  for (;;) {
    const Word word = wordAt(at);
    const Word marks = bytesEqual(word, delimiter_) | bytesBelow(word, '\r' + 1);
    if (marks == 0) {
      at += sizeof word;
      continue;
    }
    at += firstMarked(marks);
    if (*at == delimiter_ || isLineEnd(*at)) {
      return at;
    }
    ++at;
  }
}

Splitter::Quoted Splitter::scanQuoted(const char* open) const {
  Quoted quoted;
  const char* const end = text_.data() + end_;
  for (const char* at = open + 1; at < end;) {
    const Word word = wordAt(at);
    const Word marks = bytesEqual(word, '"') | bytesBelow(word, '\r' + 1);
    if (marks == 0) {
      at += sizeof word;
      continue;
    }
    at += firstMarked(marks);
    if (at < end && *at == '"') {
      if (at[1] != '"') {
        quoted.close = at;
        break;
      }
      quoted.holdsQuotes = true;
      ++at;
    } else if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
      ++quoted.lineBreaks;
    }
    ++at;
  }
  return quoted;
}

inline void Splitter::add(const char* start, const char* stop) {
  if (size_ == cells_.size()) [[unlikely]] {
    if (size_ == limits.columns) {
      refuse(Cause::wideRow, nextLine_, limits.columns);
    }
    cells_.resize(std::min(2 * size_, limits.columns));
  }
  cells_[size_++] = {start, static_cast<std::size_t>(stop - start)};
}

bool Splitter::next() {
  if (position_ >= end_) {
    return false;
  }
  const char* const first = text_.data() + position_;
  const char* at = first;
  std::size_t lineBreaks = 0;
  size_ = 0;
  cellsWithQuotes_.clear();
  do {
    if (const char* const open = pastSpaces(at); *open == '"') {
      const Quoted quoted = scanQuoted(open);
      if (quoted.close == nullptr && isLast_) {
        refuse(Cause::openQuote, nextLine_ + lineBreaks);
      }
      if (quoted.close == nullptr) {
        return false;
      }
      // Otherwise, as in `"Free" trial`, the quotes are part of the text.
      if (const char* const after = pastSpaces(quoted.close + 1);
          *after == delimiter_ || isLineEnd(*after)) {
        if (quoted.holdsQuotes) {
          cellsWithQuotes_.push_back(size_);
        }
        add(open + 1, quoted.close);
        lineBreaks += quoted.lineBreaks;
        at = after;
        continue;
      }
    }
    const char* const stop = endOfCell(at);
    add(at, stop);
    at = stop;
  } while (*at++ == delimiter_);

  const auto bytes = static_cast<std::size_t>(at - first);
  if (bytes > limits.rowBytes) {
    refuse(Cause::longRow, nextLine_, limits.rowBytes);
  }
  position_ += bytes + (at[-1] == '\r' && *at == '\n' ? 1 : 0);
  line_ = nextLine_;
  nextLine_ += workbook_ ? 1 : 1 + lineBreaks;
  undoubleQuotes();
  return true;
}

// In place, so only once the row is whole: until then it may be scanned again.
void Splitter::undoubleQuotes() {
  for (const std::size_t column : cellsWithQuotes_) {
    const std::string_view cell = cells_[column];
    char* const start = text_.data() + (cell.data() - text_.data());
    std::size_t length = 0;
    for (std::size_t i = 0; i < cell.size(); i += start[length++] == '"' ? 2U : 1U) {
      start[length] = cell[i];
    }
    cells_[column] = {start, length};
  }
}

bool Splitter::isBlankFrom(std::size_t column) const {
  while (column < size_ && trimmed(cells_[column]).empty()) {
    ++column;
  }
  return column >= size_;
}

std::vector<std::string> Splitter::cells() const {
  return {cells_.begin(), cells_.begin() + static_cast<std::ptrdiff_t>(size_)};
}

}  // namespace banditscope::results
