// The contents of an archive's record: rows of named fields, stored by column.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "state/field_io.hpp"

namespace orrery::archive {

struct Column {
  enum Type : char { number = 'd', integer = 'i', text = 's' };
  std::string name;
  Type type = number;
  std::vector<std::uint64_t> words{};  // For texts, where each ends.
  std::string texts{};
};

// Neighbouring rows of one section that have the same fields.
struct Table {
  std::string section;
  std::size_t rows = 0;
  std::vector<Column> columns{};
};

using Tables = std::vector<Table>;

std::string encode(const Tables& tables);
Tables decode(std::string_view bytes);  // Throws InputError.

// Turns the tables of one format into those of the next.
using Migration = void (*)(Tables&);

// `steps[k]` starts from format k + 1.
void migrate(Tables& tables, std::uint32_t format, std::span<const Migration> steps);

class TableWriter : public FieldVisitor {
 public:
  void row(std::string_view section) override;
  void number(std::string_view field, double value) override;
  void integer(std::string_view field, std::int64_t value) override;
  void label(std::string_view field, std::string_view text) override;

  Tables finish();

 private:
  Column& next(std::string_view field, Column::Type type);
  void end_row();
  void split();

  Tables tables_;
  std::size_t fields_ = 0;  // So far, in the open row.
};

class TableReader : public FieldSource {
 public:
  explicit TableReader(Tables tables);

  std::size_t rows(std::string_view section, std::size_t least_fields) override;
  void row(std::string_view section) override;
  bool has(std::string_view field) override;
  void number(std::string_view field, double& value) override;
  void integer(std::string_view field, std::int64_t& value) override;
  void label(std::string_view field, std::string& text) override;

  // Throws if a field was never asked for: to skip what a later version added would be a guess.
  void require_all_read() const;

 private:
  struct Part {
    Table table;
    std::vector<bool> read;
  };
  struct Section {
    std::vector<Part> parts;
    std::size_t part = 0;
    std::size_t next_row = 0;
  };

  const Column* find(std::string_view field, Column::Type type);

  std::map<std::string, Section, std::less<>> sections_;
  Part* part_ = nullptr;
  std::size_t row_ = 0;
  std::size_t expected_ = 0;  // The column after the last one read.
};

}  // namespace orrery::archive
