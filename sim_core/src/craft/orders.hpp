// Orders in words. docs/craft.md gives the grammar.
#pragma once

#include <string>
#include <string_view>

#include "math/function_ref.hpp"
#include "state/state.hpp"

namespace orrery {

// Throws InputError.
Order read_order(std::string_view text, const Date& epoch,
                 FunctionRef<BodyId(std::string_view)> id_of);
void validate(const Order& order);

// The words read back to the same bits.
std::string order_text(const Order& order, const Date& epoch,
                       FunctionRef<std::string(BodyId)> name_of);
std::string order_text(const Order& order, const State& state);

}  // namespace orrery
