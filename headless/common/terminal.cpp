#include "terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <iostream>

#include "program.hpp"

namespace orrery::cli {

std::string printable(std::string_view text) {
  std::string safe(text);
  std::ranges::replace_if(
      safe, [](unsigned char c) { return c < 0x20 || c == 0x7f; }, '?');
  return safe;
}

void warn(std::string_view message) {
  std::cerr << fmt::format("{}: warning: {}\n", program_name(), printable(message));
}

std::string with_commas(std::int64_t number) {
  // fmt 9 groups the digits as if the number were unsigned.
  return fmt::format("{}{}", number < 0 ? "-" : "", fmt::group_digits(std::abs(number)));
}

std::string wall_time(double seconds) {
  if (seconds < 0.9995e-6) return fmt::format("{:.3g} ns", seconds * 1e9);
  if (seconds < 0.9995e-3) return fmt::format("{:.3g} us", seconds * 1e6);
  if (seconds < 0.9995) return fmt::format("{:.3g} ms", seconds * 1e3);
  if (seconds < 60) return fmt::format("{:.3g} s", seconds);
  const auto parts = [&](double large, double small) {
    return std::pair(std::floor(seconds / large), std::floor(std::fmod(seconds, large) / small));
  };
  if (const auto [minutes, rest] = parts(60, 1); minutes < 60) {
    return fmt::format("{:.0f} min {:02.0f} s", minutes, rest);
  }
  const auto [hours, minutes] = parts(3600, 60);
  return hours < 48 ? fmt::format("{:.0f} h {:02.0f} min", hours, minutes)
                    : fmt::format("{:.1f} d", seconds / 86400);
}

ProgressBar::ProgressBar(bool wanted) : wanted_(wanted && isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
  if (drawn_) std::cerr << "\r\033[K";
}

void ProgressBar::show(double fraction) {
  constexpr std::size_t cells = 30;
  if (!wanted_ || !(fraction > 0)) return;
  const double elapsed = since_start_.seconds();
  if (elapsed < next_draw_) return;
  next_draw_ = elapsed + 0.2;
  drawn_ = true;
  fraction = std::min(fraction, 1.0);
  std::cerr << fmt::format(
      "\r[{:<{}}] {:5.1f}%  {} left\033[K",
      std::string(static_cast<std::size_t>(fraction * cells), '#'), cells, 100 * fraction,
      wall_time(std::max(1.0, std::ceil(elapsed * (1 - fraction) / fraction))));
}

}  // namespace orrery::cli
