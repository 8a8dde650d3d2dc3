#include "forces/force_model.hpp"

#include <algorithm>

#include "forces/box_term.hpp"
#include "forces/varied_forces.hpp"
#include "gravity/varied_gravity.hpp"

namespace orrery {

ForceModel::ForceModel(const State& state, Simd instructions, const Workers& threads)
    : simd(instructions),
      workers(threads),
      gravity(instructions, threads, state.settings),
      state_(state) {
  settings_changed();
}

void ForceModel::settings_changed() {
  method_ = &method_info(state_.settings.integrator);
  gravity.allow_tree(method_->allows_tree);
  if (state_.is_boxed()) gravity.set_box(state_.box());
  terms_.reset();
  evolving_places_ = 0;
  for (const ForceKind& kind : force_kinds()) {
    if (!kind.evolves_by.empty() && includes(state_.settings.forces, kind.bit))
      evolving_places_ |= std::uint64_t{1} << force_parameter(kind.evolves_by).place % 64;
  }
}

ForceSources ForceModel::sources_of(const Bodies& massive, const Moment& when) const {
  return {simd,
          state_.settings,
          massive,
          massive.heaviest(),
          method_->relativity_as_potential || gravity.approximates(massive),
          isolated,
          state_.clock.rough_time() + when.elapsed,
          when};
}

// Relativity may be wanted of the term for oblateness, as a potential.
std::vector<ForceModel::Term> ForceModel::make_terms() const {
  const Settings& settings = state_.settings;
  std::vector<Term> terms;
  for (const ForceKind& kind : force_kinds()) {
    const bool has_potential =
        kind.bit == Forces::oblateness && includes(settings.forces, Forces::relativity);
    if (kind.make == nullptr || !(has_potential || includes(settings.forces, kind.bit))) continue;
    const bool always = has_potential || kind.parameters.empty();
    terms.push_back({&kind, kind.make(kind),
                     always             ? 0
                     : kind.places != 0 ? kind.places
                                        : Bodies::member_places});
  }
  for (std::size_t k = 0; k < settings.added_forces.size(); ++k) {
    const ForceKind& kind = kind_of(settings.added_forces[k]);
    if (includes(settings.forces, kind.bit))
      terms.push_back({&kind, kind.add(settings.added_forces[k], k)});
  }
  if (state_.is_boxed()) terms.push_back({&box_kind(), box_kind().add({}, 0)});
  return terms;
}

void ForceModel::prepare(const ForceSources& sources, std::uint64_t places) {
  if (!terms_) terms_ = make_terms();
  acting_.clear();
  for (const auto& [kind, term, needs] : *terms_) {
    if (needs != 0 && (needs & places) == 0) continue;
    if ((kind->add != nullptr || !sources.massive.empty()) && term->prepare(sources))
      acting_.push_back(term.get());
  }
}

// The massless bodies come first, while the sources still have Newton's accelerations alone.
void ForceModel::add_terms(Bodies& massive, Bodies& massless, const Moment& when) {
  const ForceSources sources = sources_of(massive, when);
  prepare(sources, massive.parameter_places() | massless.parameter_places());
  for (Bodies* targets : {&massless, &massive}) {
    if (targets->empty()) continue;
    for (ForceTerm* term : acting_) term->add(sources, *targets, workers);
  }
  for (ForceTerm* term : acting_) term->add_reactions(massive);
}

std::span<ForceTerm* const> ForceModel::acting_terms() {
  prepare(sources_of(state_.massive, {}),
          state_.massive.parameter_places() | state_.massless.parameter_places());
  return acting_;
}

void ForceModel::accelerate_massless(const Bodies& massive, Bodies& massless, double elapsed) {
  if (state_.is_boxed()) gravity.set_box(state_.box(elapsed));
  gravity.accelerate_massless(massive, massless);
  if (massless.empty() || is_newtonian(massive, massless)) return;
  const ForceSources sources = sources_of(massive, {elapsed});
  prepare(sources, massive.parameter_places() | massless.parameter_places());
  for (ForceTerm* term : acting_) term->add(sources, massless, workers);
}

void ForceModel::accelerate_some(const Bodies& massive, Bodies& massless,
                                 std::span<const std::size_t> indices, double elapsed) {
  if (indices.empty()) return;
  if (indices.size() == massless.size()) return accelerate_massless(massive, massless, elapsed);
  few_.gather(massless, indices);
  accelerate_massless(massive, few_, elapsed);
  for (std::size_t k = 0; k < indices.size(); ++k)
    massless.vectors(Bodies::acceleration)
        .set(indices[k], few_.vectors(Bodies::acceleration).get(k));
}

// Where no term acts on a body, the nodes give the same bits as the quicker way.
void ForceModel::vary(const Bodies& massive, Bodies& targets, const Moment& when) {
  const bool with_sources = &targets == &massive || state_.shares_variation();
  vary_gravity(simd, state_.softening2(), massive, targets, with_sources);
  if (is_newtonian(massive, targets)) return;
  vary_with_terms(at_nodes(massive, when.elapsed), state_.clock.rough_time() + when.elapsed,
                  when.kick, massive, targets, with_sources);
}

// A command may bring a test particle with any parameters in the middle of an interval.
NodeForces ForceModel::at_nodes(const Bodies& massive, double elapsed) {
  acting_.clear();
  if (state_.settings.forces != Forces::newton || state_.is_boxed()) {
    prepare(sources_of(massive, {elapsed}),
            state_.commands.waiting.empty() && state_.fleet.empty()
                ? massive.parameter_places() | state_.massless.parameter_places()
                : ~std::uint64_t{0});
  }
  return {simd, state_.softening2(), acting_, state_.is_boxed()};
}

bool ForceModel::has_only_outside_forces() const {
  const Settings& settings = state_.settings;
  const Forces wanted = forces_for(state_.massive, true) | Forces::relativity;
  return std::ranges::none_of(force_kinds(),
                              [&](const ForceKind& kind) {
                                return includes(settings.forces, kind.bit) &&
                                       includes(wanted, kind.bit) && kind.name != "mass_loss";
                              }) &&
         std::ranges::none_of(settings.added_forces, [](const Force& force) {
           return force.about || kind_of(force).is_about_star;
         });
}

// With terms of its own, since readers on several threads may share this model.
void ForceModel::visit_fresh_terms(const Bodies& massive,
                                   FunctionRef<void(const ForceTerm&)> visit) const {
  if (massive.empty() || is_newtonian(massive, massive)) return;
  const ForceSources sources = sources_of(massive, {});
  for (const auto& [kind, term, needs] : make_terms()) {
    if (term->prepare(sources)) visit(*term);
  }
}

Totals ForceModel::totals_of_terms(const Bodies& massive) const {
  Totals sum;
  visit_fresh_terms(massive, [&](const ForceTerm& term) { term.add_totals(massive, sum); });
  return sum;
}

Conserved ForceModel::conserved() const {
  if (!state_.followers.empty()) return {false, false, false};
  Conserved all;
  visit_fresh_terms(state_.massive,
                    [&](const ForceTerm& term) { term.strike_out(state_.massive, all); });
  return all;
}

ForceModel::Limit ForceModel::longest_step(const Bodies& bodies, double length, Resolving how) {
  Limit limit{std::abs(length)};
  if (state_.settings.added_forces.empty() || bodies.all_parameters().empty()) return limit;
  const NodeForces forces = at_nodes(state_.massive);
  NodeBody body;
  for (const Bodies::ParametersAt& own : bodies.all_parameters()) {
    describe_alone(body, bodies, own);
    const double longest = forces.longest_step(
        body, [&](std::size_t centre) { return body.start - state_.massive.motion(centre); },
        {state_.clock.rough_time(), std::copysign(limit.length, length)}, how);
    if (longest < limit.length) limit = {longest, own.index};
  }
  return limit;
}

void ForceModel::mark_stiff(double length, std::span<std::uint8_t> marks) {
  for (const ForceTerm* term : at_nodes(state_.massive).terms)
    term->mark_stiff(state_.massless, length, marks);
}

bool ForceModel::begin_interval(Bodies& massive, double length) {
  bool changed = false;
  for (ForceTerm* term : at_nodes(massive).terms)
    changed |= term->begin_interval(massive, {state_.clock.rough_time(), length});
  return changed;
}

void ForceModel::kick_spins(Bodies& massive, double time) {
  for (const ForceTerm* term : at_nodes(massive).terms) {
    for (const NodeSpin& body : term->spins()) {
      Bodies::Evolving now = massive.evolving(body.index);
      now.spin = now.spin + time * now.spin_rate;
      massive.set_evolving(body.index, now);
    }
  }
}

void ForceModel::end_interval() {
  for (const auto& [kind, term, needs] : terms_.value()) term->end_interval();
}

}  // namespace orrery
