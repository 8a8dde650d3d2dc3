#include "spk/kernel.hpp"

#include <algorithm>
#include <boost/interprocess/file_mapping.hpp>
#include <boost/interprocess/mapped_region.hpp>
#include <filesystem>

#include "orrery/units.hpp"
#include "spk/layout.hpp"
#include "text/file.hpp"
#include "text/words.hpp"
#include "time/wide_time.hpp"

namespace orrery::spk {
namespace {

constexpr std::size_t longest_chain = 100;

}  // namespace

bool is_kernel(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return false;
  const std::string start = text::read_start(path, 8);
  return start.starts_with("DAF/") || start == "NAIF/DAF";
}

double seconds_of(const Date& date) {
  return ((wide(date) - math::Wide{j2000_jd}) * math::Wide{units::day_s}).high;
}

Date date_of(double seconds) {
  return as_date(math::Wide{j2000_jd} + math::Wide{seconds} / math::Wide{units::day_s});
}

Kernel::Kernel(const std::string& path) {
  namespace maps = boost::interprocess;
  try {
    const auto region = std::make_shared<const maps::mapped_region>(
        maps::file_mapping(path.c_str(), maps::read_only), maps::read_only);
    mappings_ = {region};
    read_summaries({static_cast<const char*>(region->get_address()), region->get_size()});
  } catch (const maps::interprocess_exception& error) {
    throw InputError(say("the kernel cannot be mapped: {}", error.what()));
  }
}

void Kernel::append(const Kernel& later) {
  for (const auto& [target, segments] : later.targets_) {
    for (const Segment& segment : segments)
      targets_[target].emplace_back(segment).file += mappings_.size();
  }
  mappings_.insert(mappings_.end(), later.mappings_.begin(), later.mappings_.end());
}

void Kernel::read_summaries(std::string_view bytes) {
  if (bytes.starts_with("\x1f\x8b"))
    throw InputError("a kernel is read in place, so unpack it first");
  if (bytes.size() < record_words * sizeof(double)) fail_damaged();
  if (!bytes.starts_with("DAF/SPK ") && !bytes.starts_with("NAIF/DAF"))
    throw InputError(
        say("this is a file of the kind {}, and no SPK kernel", text::quote(bytes.substr(0, 8))));
  const std::string_view test = bytes.substr(transfer_test_at, transfer_test.size());
  if (test != transfer_test && test.find_first_not_of('\0') != std::string_view::npos)
    throw InputError(
        "the kernel was copied as text, which has spoilt it; fetch it again as binary");
  // A summary has two doubles. Old kernels have no other mark of their byte order.
  const Words all(bytes, Words(bytes, false).integer(2) != 2);
  if (all.integer(2) != 2 || all.integer(3) != 6) fail_damaged();

  auto number = static_cast<std::size_t>(all.integer(19));  // Of a record, from one.
  for (std::size_t seen = 0; number != 0; ++seen) {
    if (number > all.size() / record_words || seen > all.size() / record_words) fail_damaged();
    const Words record = all.part((number - 1) * record_words, record_words);
    for (std::size_t k = 0; k < record.count(2); ++k) {
      const Words summary = record.part(3 + k * summary_words, summary_words);
      const int begin = summary.integer(8);
      const int end = summary.integer(9);
      if (begin < 1 || end < begin || summary[0] > summary[1] ||
          std::max(-summary[0], summary[1]) > 1e18)
        fail_damaged();
      targets_[summary.integer(4)].push_back({summary.integer(4), summary.integer(5),
                                              summary.integer(6), summary.integer(7), summary[0],
                                              summary[1],
                                              all.part(static_cast<std::size_t>(begin - 1),
                                                       static_cast<std::size_t>(end - begin + 1))});
    }
    number = record.count(0);
  }
}

const Segment* Kernel::find(int target, double time) const {
  const auto found = targets_.find(target);
  if (found == targets_.end()) return nullptr;
  const std::vector<Segment>& all = found->second;
  const auto last = std::find_if(all.rbegin(), all.rend(), [&](const Segment& segment) {
    return segment.first <= time && time <= segment.last;
  });
  return last != all.rend() ? &*last : nullptr;
}

Motion Kernel::motion(int target, int centre, double time) const {
  const auto chain_of = [&](int body) {
    std::vector<int> chain{body};
    while (const Segment* segment = find(chain.back(), time)) {
      if (chain.size() > longest_chain)
        throw InputError(say("the centres of body {} go round in a circle", body));
      chain.push_back(segment->centre);
    }
    return chain;
  };
  const std::vector<int> up = chain_of(target);
  const std::vector<int> down = chain_of(centre);
  const auto shared = std::ranges::find_first_of(up, down);
  if (shared == up.end()) {
    throw InputError(say("the kernel does not link body {} to body {} at {}", target, centre,
                         to_string(date_of(time))));
  }
  const auto about_shared = [&](const std::vector<int>& chain) {
    Motion sum{};
    for (auto body = chain.begin(); *body != *shared; ++body)
      sum = sum + find(*body, time)->at(time);
    return sum;
  };
  return about_shared(up) - about_shared(down);
}

}  // namespace orrery::spk
