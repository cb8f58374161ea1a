#include "results/labels.hpp"

#include <algorithm>

namespace banditscope::results {
namespace {

/// No UTF-8 text holds this byte.
constexpr char separator = '\xff';

}  // namespace

Labels::Labels(LabelRole role, Columns columns, Vocabulary& vocabulary, std::size_t most)
    : role_(role), columns_(std::move(columns)), vocabulary_(&vocabulary), most_(most) {}

const Spelling& Labels::read(const Splitter& row) {
  Spelling* spelling = nullptr;
  if (columns_.size() == 1) {
    spelling = byCells_.get(row[columns_[0]], [&] { return ask(row); });
  } else if (columns_.empty()) {
    spelling = only_ = only_ != nullptr ? only_ : ask(row);
  } else {
    joined_.clear();
    for (const std::size_t column : columns_) {
      joined_.append(row[column]).push_back(separator);
    }
    spelling = byCells_.get(joined_, [&] { return ask(row); });
  }
  ++spelling->uses;
  return *spelling;
}

const Spelling& Labels::named(const std::string& name) {
  const auto known = byName_.find(name);
  return known != byName_.end() ? spellings_[known->second] : *add({.name = name, .key = name});
}

[[gnu::noinline]] Spelling* Labels::ask(const Splitter& row) {
  std::vector<std::string> cells;
  cells.reserve(columns_.size());
  for (const std::size_t column : columns_) {
    cells.emplace_back(row[column]);
  }
  return add(vocabulary_->label(role_, cells, columns_));
}

Spelling* Labels::add(Label label) {
  std::string whole =
      label.name + separator + label.key + separator + label.leftOut + separator + label.fault;
  if (const auto known = byLabel_.find(whole); known != byLabel_.end()) {
    return known->second;
  }
  if (spellings_.size() == most_) {
    hasOverflowed_ = true;
    return &blank_;
  }
  std::uint32_t id = 0;
  if (!trimmed(label.name).empty() && label.fault.empty() && label.leftOut.empty()) {
    // Two labels with one name could not be told apart in the rows.
    const auto [namesake, isNew] = byName_.try_emplace(label.name, spellings_.size());
    id = isNew ? ids_.try_emplace(label.key, ids_.size()).first->second
               : spellings_[namesake->second].id;
  }
  spellings_.push_back({.label = std::move(label), .id = id});
  return byLabel_[std::move(whole)] = &spellings_.back();
}

std::vector<std::string> Labels::names() const {
  std::vector<const Spelling*> commonest(ids_.size());
  for (const Spelling& spelling : spellings_) {
    const Spelling*& best = commonest[spelling.id];
    best = best == nullptr || spelling.uses > best->uses ? &spelling : best;
  }
  std::vector<std::string> names(ids_.size());
  for (std::size_t id = 1; id < names.size(); ++id) {
    names[id] = commonest[id]->label.name;
  }
  return names;
}

void Labels::addRespelt(std::vector<std::vector<std::string>>& respelt) const {
  if (byName_.size() < ids_.size()) {
    return;
  }
  std::vector<std::vector<std::string>> byId(ids_.size());
  for (const Spelling& spelling : spellings_) {
    if (spelling.id != 0 && &spellings_[byName_.at(spelling.label.name)] == &spelling) {
      byId[spelling.id].push_back(spelling.label.name);
    }
  }
  std::ranges::copy_if(byId, std::back_inserter(respelt),
                       [](const auto& all) { return all.size() > 1; });
}

}  // namespace banditscope::results
