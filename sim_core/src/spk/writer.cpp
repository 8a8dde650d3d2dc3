#include "spk/writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <ostream>

#include "orrery/error.hpp"
#include "spk/chebyshev.hpp"
#include "spk/kernel.hpp"
#include "spk/layout.hpp"

namespace orrery::spk {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t record_bytes = record_words * sizeof(double);
constexpr std::size_t summaries_in_record = (record_words - 3) / summary_words;
constexpr std::size_t comment_bytes = 1000;  // Of each record.

// s. Each segment reaches this far beyond its ends, so that a Julian date in one double finds them.
constexpr double overhang = 1e-4;

// The records of a segment have one length: that of its shortest piece. Some readers see only one
// segment of a body, so it has one wherever that takes no more records than these.
constexpr double most_spare_records = 1 << 15;
constexpr double most_records_for_piece = 4;

struct Planned {
  const Trajectory* body;
  std::span<const Piece> pieces;
  std::size_t records;
  std::size_t terms;
  double first;
  double length;  // Of all its records.

  [[nodiscard]] std::size_t words() const { return records * (2 + 3 * terms) + 4; }
};

void plan_segments(const Trajectory& body, std::span<const Piece> pieces, double spare,
                   std::vector<Planned>& all) {
  const double unit = std::ranges::min(pieces, {}, &Piece::length).length;
  double records = 0;
  std::size_t terms = 2;
  std::size_t cut = 0;  // Before the first piece that does not fit the grid of records.
  for (std::size_t k = 0; k < pieces.size(); ++k) {
    const double count = std::round(pieces[k].length / unit);
    const bool fits = std::abs(pieces[k].length / unit - count) < 1e-12 * count &&
                      std::abs(pieces[k].first - pieces[0].first - records * unit) < overhang;
    if (!fits && cut == 0)
      cut =
          k == 0 && pieces.back().length == unit ? pieces.size() - 1 : std::max<std::size_t>(k, 1);
    records += count;
    terms = std::max(terms, pieces[k].series.size());
  }
  if (cut == 0 &&
      records <= std::max(spare, most_records_for_piece * static_cast<double>(pieces.size()))) {
    all.push_back({&body, pieces, static_cast<std::size_t>(records), terms,
                   pieces[0].first - overhang, records * unit + 2 * overhang});
    return;
  }
  if (cut == 0) cut = pieces.size() / 2;
  plan_segments(body, pieces.first(cut), 0, all);
  plan_segments(body, pieces.subspan(cut), 0, all);
}

template <class... Values>
std::string bytes_of(Values... values) {
  std::string all;
  (all.append(std::bit_cast<std::array<char, sizeof values>>(values).data(), sizeof values), ...);
  return all;
}

std::string padded(std::string_view text, std::size_t size, char with) {
  std::string all(size, with);
  text.copy(all.data(), size);
  return all;
}

// The kind of file, the doubles and integers in a summary, and the file's inner name.
std::string own_start() { return "DAF/SPK " + bytes_of(2, 6) + padded("Orrery", 60, ' '); }

// SPICE refuses any other character.
std::string in_ascii(std::string text) {
  std::ranges::replace_if(
      text, [](char c) { return c < ' ' || c > '~'; }, '?');
  return text;
}

std::string comment_records(const std::vector<Trajectory>& all, const std::string& about) {
  std::string text = padded(in_ascii(about), 78, ' ') + '\0';
  for (const Trajectory& body : all)
    text += fmt::format("{:>11} {:.66}", body.target, in_ascii(body.name)) + '\0';
  text += '\4';
  std::string records;
  for (std::size_t at = 0; at < text.size(); at += comment_bytes)
    records += padded(text.substr(at, comment_bytes), record_bytes, '\0');
  return records;
}

// A record is a part of one piece, so it has a series of the same degree.
void write_data(std::ostream& out, const Planned& segment) {
  const ChebyshevFit fit(segment.terms);
  const double length = segment.length / static_cast<double>(segment.records);
  std::vector<Vec3> samples(segment.terms);
  const Piece* piece = segment.pieces.data();
  for (std::size_t record = 0; record < segment.records; ++record) {
    const double begin = static_cast<double>(record) * length;
    while (piece != &segment.pieces.back() && piece[1].first - segment.first < begin + length / 2)
      ++piece;
    for (std::size_t k = 0; k < samples.size(); ++k)
      samples[k] = value_of(
          piece->series,
          ((begin - (piece->first - segment.first)) + fit.moment(k) * length) / piece->length);
    const std::vector<Vec3> series = fit.series(samples);
    out << bytes_of(segment.first + (begin + length / 2), length / 2);
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
      for (const Vec3& term : series) out << bytes_of(term.*axis);
    }
  }
  out << bytes_of(segment.first, length, static_cast<double>(2 + 3 * segment.terms),
                  static_cast<double>(segment.records));
}

}  // namespace

void fail_too_large() {
  throw InputError(
      fmt::format("the kernel would have over {} MiB; write fewer bodies or a shorter run",
                  largest_written_mib));
}

bool is_own_kernel(std::string_view start) { return start.starts_with(own_start()); }

void write_kernel(std::ostream& out, const std::vector<Trajectory>& all, const std::string& about) {
  std::vector<Planned> segments;
  for (const Trajectory& body : all) {
    const auto before = std::ssize(segments);
    plan_segments(body, body.pieces, most_spare_records, segments);
    std::ranges::stable_sort(segments.begin() + before, segments.end(), {},
                             &Planned::length);  // The last counts most.
  }
  const std::string comments = comment_records(all, about);
  const std::size_t first_list =
      2 + comments.size() / record_bytes;  // Records and words count from one.
  const std::size_t lists = (segments.size() - 1) / summaries_in_record + 1;
  std::size_t address = (first_list - 1 + 2 * lists) * record_words + 1;
  const auto integer = [](std::size_t value) { return static_cast<std::int32_t>(value); };

  std::string directory;  // Each record of summaries, and one of their names.
  for (std::size_t list = 0; list < lists; ++list) {
    const auto rest = std::span(segments).subspan(list * summaries_in_record);
    const auto listed = rest.first(std::min(rest.size(), summaries_in_record));
    const auto own = static_cast<double>(first_list + 2 * list);
    std::string summaries = bytes_of(list + 1 < lists ? own + 2 : 0, list > 0 ? own - 2 : 0,
                                     static_cast<double>(listed.size()));
    std::string names;
    for (const Planned& segment : listed) {
      summaries += bytes_of(segment.first, segment.first + segment.length, segment.body->target,
                            barycentre_id, icrf_frame, 2, integer(address),
                            integer(address + segment.words() - 1));
      names += padded(in_ascii(segment.body->name), summary_words * sizeof(double), ' ');
      address += segment.words();
    }
    directory += padded(summaries, record_bytes, '\0') + padded(names, record_bytes, ' ');
  }
  if (address * sizeof(double) > largest_written_mib << 20) fail_too_large();

  const std::string head =
      own_start() +
      bytes_of(integer(first_list), integer(first_list + 2 * (lists - 1)), integer(address)) +
      "LTL-IEEE";
  out << padded(padded(head, transfer_test_at, '\0').append(transfer_test), record_bytes, '\0')
      << comments << directory;
  for (const Planned& segment : segments) write_data(out, segment);
  out << std::string((record_words - (address - 1) % record_words) % record_words * sizeof(double),
                     '\0');
}

}  // namespace orrery::spk
