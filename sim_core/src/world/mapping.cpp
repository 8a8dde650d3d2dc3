#include "world/mapping.hpp"

#include <algorithm>
#include <tuple>

#include "integrate/corrector.hpp"

namespace orrery {
namespace {

// The tree errs by far more than a corrector removes.
void correct(const Simulation& sim, const wh::System& system, wh::Toward direction) {
  if (!sim.gravity.approximates(system.massive))
    wh::correct(system, sim.state.mapped_step, direction);
}

bool is_mapped(const Bodies& massless, std::size_t i) { return massless.column(wh::mu)[i] > 0; }

void enter_mapping(Simulation& sim, double length) {
  State& state = sim.state;
  const wh::System system = system_of(sim);
  state.mapped_step = length;
  wh::map_massive(state.massive);
  state.massless.reset_memory(wh::memory_columns);
  for (std::size_t i = 0; i < state.massless.size(); ++i) {
    if (sim.near[i] == 0) wh::map_massless(system, i);
  }
  correct(sim, system, wh::Toward::mapping);
  wh::pull(system);
}

// The corrector runs on copies here, so that the massive bodies never notice.
void map_massless(Simulation& sim, std::span<const std::size_t> indices) {
  if (indices.empty()) return;
  Bodies massive = sim.state.massive;
  sim.few.gather(sim.state.massless, indices);
  const wh::System copy{sim.simd, sim.workers, sim, massive, sim.few};
  correct(sim, copy, wh::Toward::real);
  for (std::size_t k = 0; k < indices.size(); ++k) wh::map_massless(copy, k);
  correct(sim, copy, wh::Toward::mapping);
  wh::settle_massless({sim.simd, sim.workers, sim, sim.state.massive, sim.few});
  for (std::size_t k = 0; k < indices.size(); ++k) {
    for (std::size_t c = 0; c < wh::end; ++c)
      sim.state.massless.column(c)[indices[k]] = sim.few.column(c)[k];
  }
}

}  // namespace

void unmap_massless(Simulation& sim, std::span<const std::size_t> indices) {
  State& state = sim.state;
  if (state.mapped_step == 0 || indices.empty() || !is_mapped(state.massless, indices[0])) return;
  Bodies massive = state.massive;
  sim.few.gather(state.massless, indices);
  correct(sim, {sim.simd, sim.workers, sim, massive, sim.few}, wh::Toward::real);
  for (std::size_t k = 0; k < indices.size(); ++k) {
    Motion motion = sim.few.motion(k);
    if (const auto parent = massive.index_of(sim.few.parents()[k])) {
      motion = motion + (state.massive.motion(*parent) - massive.motion(*parent));
    }
    state.massless.place(indices[k], motion);
    state.massless.forget(indices[k]);
  }
}

void fit_mapping(Simulation& sim, double length) {
  if (sim.state.mapped_step != length) {
    leave_mapping(sim);
    return enter_mapping(sim, length);
  }
  std::vector<std::size_t> arriving;
  std::vector<std::size_t> leaving;
  const Bodies& massless = sim.state.massless;
  for (std::size_t i = 0; i < massless.size(); ++i) {
    const bool near = sim.near[i] != 0;
    if (near == is_mapped(massless, i)) (near ? arriving : leaving).push_back(i);
  }
  if (arriving.empty() && leaving.empty()) return;
  unmap_massless(sim, arriving);
  map_massless(sim, leaving);
}

void leave_mapping(Simulation& sim) {
  State& state = sim.state;
  if (state.mapped_step == 0) return;
  correct(sim, system_of(sim), wh::Toward::real);
  state.mapped_step = 0;
  state.massive.reset_memory(0);
  state.massless.reset_memory(0);
  sim.gravity.accelerate(state.massive, state.massless);
}

void remap(Simulation& sim) {
  State& state = sim.state;
  if (state.massive.empty()) {
    state.mapped_step = 0;
    state.massive.reset_memory(0);
    return state.massless.reset_memory(0);
  }
  const wh::System system = system_of(sim);
  wh::map_massive(state.massive);
  for (std::size_t i = 0; i < state.massless.size(); ++i) {
    if (is_mapped(state.massless, i)) wh::map_massless(system, i);
  }
  wh::pull(system);
}

std::unique_ptr<const Simulation> synchronised(const Simulation& sim) {
  auto copy = std::make_unique<Simulation>(sim.state, sim.simd, sim.workers);
  State& state = copy->state;
  correct(*copy, system_of(*copy), wh::Toward::real);
  copy->gravity.accelerate(state.massive, state.massless);
  // Hashes and dumps are made from it, so it keeps the coordinates that the run goes on from.
  for (const auto& [to, from] :
       {std::pair(&state.massive, &sim.state.massive), {&state.massless, &sim.state.massless}}) {
    for (std::size_t c = wh::q; c < wh::end; ++c)
      std::copy_n(from->column(c), from->size(), to->column(c));
  }
  return copy;
}

}  // namespace orrery
