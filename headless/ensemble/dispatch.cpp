#include "dispatch.hpp"

#include <fmt/core.h>

#include <future>

namespace orrery::cli {
namespace {

// A worker asks with its last member and outcome, and whether it wants more. It gets a number or
// nothing.
using Ask = std::function<std::string(const std::string&)>;

class Queue {
 public:
  explicit Queue(std::vector<Json>& outcomes)
      : outcomes_(outcomes),
        wanted_(static_cast<std::size_t>(std::ranges::count(outcomes, Json()))) {}

  [[nodiscard]] std::size_t wanted() const { return wanted_; }
  [[nodiscard]] double progress() const {
    return static_cast<double>(ended_) / static_cast<double>(std::max<std::size_t>(wanted_, 1));
  }

  std::string answer(const std::string& text) {
    const Json question = Json::parse(text);
    const std::scoped_lock lock(mutex_);
    if (question.contains("member")) {
      outcomes_.at(question["member"].get<std::size_t>()) = question["outcome"];
      ++ended_;
    }
    while (next_ < outcomes_.size() && !outcomes_[next_].is_null()) ++next_;
    return question["more"] == true && next_ < outcomes_.size() ? std::to_string(next_++) : "";
  }

 private:
  std::vector<Json>& outcomes_;
  std::size_t wanted_;
  std::size_t next_ = 0;
  std::atomic<std::size_t> ended_ = 0;
  std::mutex mutex_;
};

void work(const Members& members, int threads, const Ask& ask) {
  for (Json question;;) {
    question["more"] = members.stop_signal() == 0;
    const std::string number = ask(json_line(question));
    if (number.empty()) return;
    const std::size_t member = std::stoul(number);
    question = {{"member", member}, {"outcome", members.run(member, threads)}};
  }
}

}  // namespace

void dispatch(Ranks& ranks, const Members& members, std::vector<Json>& outcomes, int cores) {
  Queue queue(outcomes);
  const Ask ask = [&](const std::string& question) {
    return ranks.is_first() ? queue.answer(question) : ranks.ask(question);
  };
  // With fewer members than cores, each gets several.
  const int count =
      ranks.launched() ? cores : std::clamp(static_cast<int>(queue.wanted()), 1, cores);
  std::vector<std::future<void>> workers;
  workers.reserve(static_cast<std::size_t>(count));
  for (int k = 0; k < count; ++k)
    workers.push_back(
        std::async(std::launch::async, work, std::cref(members), cores / count, std::cref(ask)));
  if (!ranks.is_first()) {
    for (auto& worker : workers) worker.get();
    return ranks.leave();
  }

  ProgressBar bar(true);
  const auto patience = std::chrono::milliseconds(ranks.size() > 1 ? 2 : 100);
  while (!workers.empty() || !ranks.all_left()) {
    if (ranks.serve(ask)) continue;
    bar.show(queue.progress());
    if (workers.empty()) {
      std::this_thread::sleep_for(patience);
    } else if (workers.back().wait_for(patience) == std::future_status::ready) {
      workers.back().get();
      workers.pop_back();
    }
  }
}

}  // namespace orrery::cli
