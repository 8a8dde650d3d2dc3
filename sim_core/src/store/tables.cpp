#include "store/tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "text/words.hpp"

namespace orrery::archive {

void migrate(Tables& tables, std::uint32_t format, std::span<const Migration> steps) {
  for (const Migration step : steps.subspan(format - 1)) step(tables);
}

// The open row turns out to have other fields than those above it, so it starts a table of its own.
void TableWriter::split() {
  Table& above = tables_.back();
  Table fresh{above.section, 1};
  --above.rows;
  for (Column& column : std::span(above.columns).first(fields_)) {
    Column moved{column.name, column.type, {column.words.back()}};
    column.words.pop_back();
    if (column.type == Column::text) {
      moved.texts = column.texts.substr(column.words.back());
      moved.words[0] = moved.texts.size();
      column.texts.resize(column.words.back());
    }
    fresh.columns.push_back(std::move(moved));
  }
  tables_.push_back(std::move(fresh));
}

void TableWriter::end_row() {
  if (!tables_.empty() && fields_ < tables_.back().columns.size()) split();
  fields_ = 0;
}

void TableWriter::row(std::string_view section) {
  end_row();
  if (tables_.empty() || tables_.back().section != section)
    tables_.push_back({std::string(section)});
  ++tables_.back().rows;
}

Column& TableWriter::next(std::string_view field, Column::Type type) {
  if (std::vector<Column>& columns = tables_.back().columns;
      fields_ < columns.size() && columns[fields_].name == field && columns[fields_].type == type) {
    return columns[fields_++];
  }
  if (tables_.back().rows > 1) split();
  ++fields_;
  return tables_.back().columns.emplace_back(Column{std::string(field), type});
}

void TableWriter::number(std::string_view field, double value) {
  next(field, Column::number).words.push_back(std::bit_cast<std::uint64_t>(value));
}

void TableWriter::integer(std::string_view field, std::int64_t value) {
  next(field, Column::integer).words.push_back(static_cast<std::uint64_t>(value));
}

void TableWriter::label(std::string_view field, std::string_view text) {
  Column& column = next(field, Column::text);
  column.texts += text;
  column.words.push_back(column.texts.size());
}

Tables TableWriter::finish() {
  end_row();
  return std::exchange(tables_, {});
}

TableReader::TableReader(Tables tables) {
  for (Table& table : tables) {
    std::vector<Part>& parts = sections_[table.section].parts;
    std::vector<bool> read(table.columns.size());
    parts.push_back({std::move(table), std::move(read)});
  }
}

std::size_t TableReader::rows(std::string_view section, std::size_t least_fields) {
  const auto found = sections_.find(section);
  if (found == sections_.end()) return 0;
  std::size_t count = 0;
  for (const Part& part : found->second.parts) {
    if (part.table.columns.size() < least_fields) {
      throw InputError(fmt::format("the section {} lacks fields", section));
    }
    count += part.table.rows;
  }
  return count;
}

void TableReader::row(std::string_view section) {
  const auto found = sections_.find(section);
  if (found == sections_.end() || found->second.part == found->second.parts.size()) {
    throw InputError(fmt::format("the section {} lacks a row", section));
  }
  Section& at = found->second;
  part_ = &at.parts[at.part];
  row_ = at.next_row++;
  expected_ = 0;
  if (at.next_row < part_->table.rows) return;
  ++at.part;
  at.next_row = 0;
}

bool TableReader::has(std::string_view field) {
  const std::vector<Column>& columns = part_->table.columns;
  return std::ranges::find(columns, field, &Column::name) != columns.end();
}

const Column* TableReader::find(std::string_view field, Column::Type type) {
  const std::vector<Column>& columns = part_->table.columns;
  std::size_t c = expected_;
  if (c >= columns.size() || columns[c].name != field) {
    c = static_cast<std::size_t>(std::ranges::find(columns, field, &Column::name) -
                                 columns.begin());
  }
  if (c == columns.size()) return nullptr;
  if (columns[c].type != type)
    throw InputError(fmt::format("the field {} has the wrong type", field));
  part_->read[c] = true;
  expected_ = c + 1;
  return &columns[c];
}

void TableReader::number(std::string_view field, double& value) {
  if (const Column* column = find(field, Column::number)) {
    value = std::bit_cast<double>(column->words[row_]);
    if (!std::isfinite(value)) throw InputError(fmt::format("the field {} is not finite", field));
  }
}

void TableReader::integer(std::string_view field, std::int64_t& value) {
  if (const Column* column = find(field, Column::integer)) {
    value = static_cast<std::int64_t>(column->words[row_]);
  }
}

void TableReader::label(std::string_view field, std::string& text) {
  if (const Column* column = find(field, Column::text)) {
    const std::size_t begin = row_ == 0 ? 0 : column->words[row_ - 1];
    text = column->texts.substr(begin, column->words[row_] - begin);
  }
}

void TableReader::require_all_read() const {
  for (const auto& [name, section] : sections_) {
    for (const Part& part : section.parts) {
      for (std::size_t c = 0; c < part.read.size(); ++c) {
        if (part.read[c]) continue;
        throw InputError(fmt::format("the field {} of the section {} needs a newer Orrery",
                                     text::quote(part.table.columns[c].name), text::quote(name)));
      }
    }
    if (section.part < section.parts.size()) {
      throw InputError(fmt::format("the section {} has too many rows", text::quote(name)));
    }
  }
}

}  // namespace orrery::archive
