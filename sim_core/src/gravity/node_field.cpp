#include "gravity/node_field.hpp"

#include "math/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gravity/node_field.cpp"
#include <hwy/foreach_target.h>

#include "gravity/terms_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace orrery::HWY_NAMESPACE {
namespace {

HWY_INLINE V3 lanes_of(const Nodes3& nodes, std::size_t lane) {
  return load3(nodes.columns(), lane);
}

HWY_INLINE void add_to(Nodes3& nodes, std::size_t lane, V scale, const V3& term) {
  store3(fused3(scale, term, lanes_of(nodes, lane)), nodes.columns(), lane);
}

// The starts are subtracted first, so it is exact to rounding however far both are from the origin.
HWY_INLINE V3 toward(const NodeBody& to, const NodeBody& from, std::size_t lane) {
  return add3(sub3(splat3(to.start.position), splat3(from.start.position)),
              sub3(lanes_of(to.offset, lane), lanes_of(from.offset, lane)));
}

template <bool any_range>
HWY_INLINE bool newton_among(std::span<NodeBody> bodies, V softening2, std::size_t lane) {
  for (std::size_t j = 0; j < bodies.size(); ++j) {
    V3 sum = splat3({});
    for (std::size_t i = 0; i < j; ++i) {
      const V3 d = toward(bodies[i], bodies[j], lane);
      const V scale = inverse_cube<any_range>(squared_distance(d, softening2));
      sum = fused3(splat(bodies[i].mass) * scale, d, sum);
      add_to(bodies[i].acceleration, lane, splat(-bodies[j].mass) * scale, d);
    }
    store3(sum, bodies[j].acceleration.columns(), lane);
  }
  FiniteWatch watch;
  for (const NodeBody& body : bodies) watch.see(load(&body.acceleration.x[lane]));
  return watch.all_finite();
}

template <bool any_range>
HWY_INLINE bool newton_on(NodeBody& target, std::span<const NodeBody> sources, V softening2,
                          std::size_t lane) {
  V3 sum = splat3({});
  for (const NodeBody& source : sources) {
    const V3 d = toward(source, target, lane);
    sum = fused3(splat(source.mass) * inverse_cube<any_range>(squared_distance(d, softening2)), d,
                 sum);
  }
  store3(sum, target.acceleration.columns(), lane);
  FiniteWatch watch;
  watch.see(sum.x);
  return watch.all_finite();
}

// Sources that already have their own correction are off by 1e-8 of it.
HWY_INLINE void add_relativity_on(NodeBody& target, std::span<const NodeBody> sources,
                                  std::size_t lane) {
  Relativity sum(lanes_of(target.velocity, lane));
  for (const NodeBody& source : sources) {
    if (!bends_space(source.mass)) continue;
    const V3 v = lanes_of(source.velocity, lane);
    const V3 d = toward(source, target, lane);
    sum.add(d, rough_inverse(dot3(d, d)), splat(source.mass), v,
            lanes_of(source.acceleration, lane),
            fused(splat(2), dot3(v, v), hn::Neg(load(&source.potential[lane]))));
  }
  add_to(target.acceleration, lane, splat(1), sum.result(lanes_of(target.acceleration, lane)));
}

HWY_INLINE void find_potential(NodeBody& body, std::span<const NodeBody> sources,
                               std::size_t lane) {
  V potential = splat(0);
  for (const NodeBody& source : sources) {
    if (!bends_space(source.mass)) continue;
    const V3 d = toward(source, body, lane);
    potential = fused(splat(source.mass), rough_inverse(dot3(d, d)), potential);
  }
  store(potential, &body.potential[lane]);
}

void add_push(NodeBody& body, const NodeBody& star) {
  if (body.traits == nullptr || !is_pushed(*body.traits)) return;
  for (std::size_t k = 0; k < block; ++k) {
    const Motion motion{
        (body.start.position - star.start.position) + (body.offset.at(k) - star.offset.at(k)),
        body.velocity.at(k) - star.velocity.at(k)};
    body.acceleration.columns().set(
        k, body.acceleration.at(k) + push_on(*body.traits, motion, star.mass));
  }
}

}  // namespace

void pull_among_nodes(const NodeField& field, std::span<NodeBody> bodies) {
  const V softening2 = splat(field.softening2);
  for (std::size_t lane = 0; lane < block; lane += width) {
    if (!newton_among<false>(bodies, softening2, lane))
      newton_among<true>(bodies, softening2, lane);
    if (field.law.eih) {
      for (NodeBody& body : bodies) find_potential(body, bodies, lane);
      for (NodeBody& body : bodies) add_relativity_on(body, bodies, lane);
    }
    for (const Figure& figure : field.law.figures) {
      NodeBody& source = bodies[figure.index];
      V3 reaction = splat3({});
      for (NodeBody& body : bodies) {
        const V3 pull = figure_pull(figure, toward(body, source, lane));
        add_to(body.acceleration, lane, splat(source.mass), pull);
        reaction = fused_minus3(splat(body.mass), pull, reaction);
      }
      add_to(source.acceleration, lane, splat(1), reaction);
    }
  }
  if (!field.law.pushes) return;
  for (NodeBody& body : bodies) add_push(body, bodies[field.law.star]);
}

void pull_on_nodes(const NodeField& field, NodeBody& target, std::span<const NodeBody> sources) {
  const V softening2 = splat(field.softening2);
  for (std::size_t lane = 0; lane < block; lane += width) {
    if (!newton_on<false>(target, sources, softening2, lane))
      newton_on<true>(target, sources, softening2, lane);
    if (field.law.eih) add_relativity_on(target, sources, lane);
    for (const Figure& figure : field.law.figures) {
      const NodeBody& source = sources[figure.index];
      add_to(target.acceleration, lane, splat(source.mass),
             figure_pull(figure, toward(target, source, lane)));
    }
  }
  if (field.law.pushes) add_push(target, sources[field.law.star]);
}

}  // namespace orrery::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace orrery {

void NodeField::pull_among(std::span<NodeBody> massive) const {
  ORRERY_PER_TARGET(pull_among_nodes)[simd](*this, massive);
}

void NodeField::pull_on(NodeBody& target, std::span<const NodeBody> massive) const {
  ORRERY_PER_TARGET(pull_on_nodes)[simd](*this, target, massive);
}

}  // namespace orrery
#endif
