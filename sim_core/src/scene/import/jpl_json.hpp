// The JSON replies of JPL's APIs.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "math/function_ref.hpp"
#include "scene/import/fields.hpp"

namespace orrery::listing {

inline constexpr std::size_t largest_json_mib = 512;

// A file may hold several, one after another. Throws InputError, also where `read` misses a key.
void for_each_reply(std::string_view text, FunctionRef<void(const nlohmann::json&)> read);

std::string cell_of(const nlohmann::json& value);               // JPL writes its numbers as text.
FieldMap fields_of_lookup(const nlohmann::json& reply);         // Of the SBDB, for one body.
void add_fields(const nlohmann::json& list, FieldMap& fields);  // Each item has a name and a value.

}  // namespace orrery::listing
