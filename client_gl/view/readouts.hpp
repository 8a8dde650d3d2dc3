// Quantities in the units that people think in.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "play/segment.hpp"

namespace orrery::client {

// These take simulation units.
std::string length_text(double length, int digits = 5);
std::string rough_length_text(double length);  // Two digits, to be listened to.
std::string speed_text(double speed, int digits = 5);
std::string pull_text(double acceleration);
std::string mass_text(double mass);  // Such as "3.2 Jupiters".
std::string time_text(double time);

double read_mass(const std::string& typed);  // As it is shown, or with a unit. Throws InputError.

std::string angle_text(double degrees, int decimals);
std::string pace_text(double seconds_per_second);
std::string date_text(const Date& date);    // UTC, to the second.
std::string minute_text(const Date& date);  // To the minute, and without "UTC".

using Facts = std::vector<std::pair<std::string, std::string>>;

Facts state_facts(const Moment& moment, std::size_t index);
Facts craft_facts(const CraftStatus& status, const Date& epoch);
Facts orbit_facts(const Moment& moment, std::size_t index);  // Empty with no parent.
Facts step_facts(const Moment& moment, std::size_t index);

std::string lines_of(const Facts& facts);  // Each after a line break.

}  // namespace orrery::client
