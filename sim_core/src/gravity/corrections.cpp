#include "gravity/corrections.hpp"

#include "gravity/kernels.hpp"
#include "math/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gravity/corrections.cpp"
#include <hwy/foreach_target.h>

#include "gravity/terms_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace orrery::HWY_NAMESPACE {
namespace {

template <class T>
HWY_INLINE Columns3<T> vectors_at(T* columns, std::size_t stride, std::size_t first) {
  return {columns + first * stride, columns + (first + 1) * stride, columns + (first + 2) * stride};
}

}  // namespace

void note_potentials(double* sources, std::size_t stride, std::size_t count) {
  const auto position = vectors_at(sources, stride, Corrections::positions);
  const double* mass = sources + Corrections::mass * stride;
  for (std::size_t i = 0; i < count; i += width) {
    const V3 here = load3(position, i);
    V potential = splat(0);
    for (std::size_t j = 0; j < count; ++j) {
      const V3 d = sub3(splat3(position.get(j)), here);
      potential = fused(splat(mass[j]), rough_inverse(dot3(d, d)), potential);
    }
    const V3 v = load3(vectors_at(sources, stride, Corrections::velocities), i);
    store(potential, sources + Corrections::potential * stride + i);
    store(fused(splat(2), dot3(v, v), hn::Neg(potential)), sources + Corrections::own * stride + i);
  }
}

void add_relativity(const double* sources, std::size_t stride, std::size_t count, Bodies& targets,
                    Range range, double lag) {
  const auto position = vectors_at(sources, stride, Corrections::positions);
  const auto velocity = vectors_at(sources, stride, Corrections::velocities);
  const auto acceleration = vectors_at(sources, stride, Corrections::accelerations);
  const double* mass = sources + Corrections::mass * stride;
  const double* own = sources + Corrections::own * stride;
  for (std::size_t i = range.begin; i < range.end; i += width) {
    const V3 here = load3(targets.vectors(Bodies::position), i);
    const V3 newton = load3(targets.vectors(Bodies::acceleration), i);
    Relativity sum(fused3(splat(lag), newton, load3(targets.vectors(Bodies::velocity), i)));
    // Each distance is found a source ahead, which hides the divider's latency.
    V3 next = sub3(splat3(position.get(0)), here);
    V next_inverse = rough_inverse(dot3(next, next));
    for (std::size_t j = 0; j < count; ++j) {
      const V3 toward = next;
      const V inverse = next_inverse;
      next = sub3(splat3(position.get(HWY_MIN(j + 1, count - 1))), here);
      next_inverse = rough_inverse(dot3(next, next));
      sum.add(toward, inverse, splat(mass[j]), splat3(velocity.get(j)), splat3(acceleration.get(j)),
              splat(own[j]));
    }
    store3(zero_unless(lanes_before(range.end, i), add3(newton, sum.result(newton))),
           targets.vectors(Bodies::acceleration), i);
  }
}

// Each figure's reaction is left as eight partial sums, by the place of the target in its block.
void add_figures(std::span<const Figure> figures, const Bodies& massive, Bodies& targets,
                 Nodes3* reactions) {
  const auto position = targets.vectors(Bodies::position);
  const auto acceleration = targets.vectors(Bodies::acceleration);
  const auto centres = massive.vectors(Bodies::position);
  const double* sources = massive.column(Bodies::mass);
  const std::size_t count = targets.size();
  for (std::size_t i = 0; i < count; i += width) {
    const auto live = lanes_before(count, i);
    const V3 here = load3(position, i);
    const V mass = load(targets.column(Bodies::mass) + i);
    V3 sum = splat3({});
    for (std::size_t k = 0; k < figures.size(); ++k) {
      const std::size_t j = figures[k].index;
      const V3 pull =
          zero_unless(live, figure_pull(figures[k], sub3(here, splat3(centres.get(j)))));
      sum = fused3(splat(sources[j]), pull, sum);
      if (reactions == nullptr) continue;
      const auto parts = reactions[k].columns();
      store3(fused_minus3(mass, pull, load3(parts, i % block)), parts, i % block);
    }
    store3(add3(load3(acceleration, i), sum), acceleration, i);
  }
}

}  // namespace orrery::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace orrery {

void Corrections::prepare(Forces forces, bool by_potential, const Bodies& massive, double lag) {
  law_.prepare(forces, by_potential, massive);
  if (!law_.eih) return;
  stride_ = column_stride(massive.size());
  sources_.resize(columns * stride_);
  const auto vectors = [&](Field first) {
    double* x = &sources_[first * stride_];
    return Columns3<double>{x, x + stride_, x + 2 * stride_};
  };
  count_ = 0;
  for (std::size_t i = 0; i < massive.size(); ++i) {
    if (!bends_space(massive.column(Bodies::mass)[i])) continue;
    const Motion motion = massive.motion(i);
    const Vec3 acceleration = massive.vectors(Bodies::acceleration).get(i);
    vectors(positions).set(count_, motion.position);
    vectors(velocities).set(count_, motion.velocity + lag * acceleration);
    vectors(accelerations).set(count_, acceleration);
    sources_[mass * stride_ + count_++] = massive.column(Bodies::mass)[i];
  }
  ORRERY_PER_TARGET(note_potentials)[simd_](sources_.data(), stride_, count_);
}

void Corrections::add(const Bodies& massive, Bodies& targets, double lag, Nodes3* reactions) const {
  constexpr std::size_t pairs_per_task = 1 << 14;
  if (law_.eih) {
    const auto work = [&](std::size_t begin, std::size_t end) {
      ORRERY_PER_TARGET(add_relativity)
      [simd_](sources_.data(), stride_, count_, targets, {begin, end}, lag);
    };
    const std::size_t piece = round_up(pairs_per_task / massive.size() + 1);
    targets.size() <= piece ? work(0, targets.size())
                            : workers_.run_pieces(targets.size(), piece, work);
  }
  const auto acceleration = targets.vectors(Bodies::acceleration);
  if (!law_.figures.empty()) {
    ORRERY_PER_TARGET(add_figures)[simd_](law_.figures, massive, targets, reactions);
  }
  if (!law_.pushes) return;
  for (const auto& [i, traits] : targets.specials()) {
    if (!is_pushed(*traits)) continue;
    Motion motion = targets.motion(i) - massive.motion(law_.star);
    motion.velocity =
        motion.velocity +
        lag * (acceleration.get(i) - massive.vectors(Bodies::acceleration).get(law_.star));
    acceleration.set(
        i, acceleration.get(i) + push_on(*traits, motion, massive.column(Bodies::mass)[law_.star]));
  }
}

void Corrections::add_to_massless(const Bodies& massive, Bodies& massless, double lag) const {
  if (!massless.empty()) add(massive, massless, lag, nullptr);
}

void Corrections::add_to_massive(Bodies& massive, double lag) {
  reactions_.assign(law_.figures.size(), {});
  add(massive, massive, lag, reactions_.data());
  const auto acceleration = massive.vectors(Bodies::acceleration);
  for (std::size_t k = 0; k < reactions_.size(); ++k) {
    const Nodes3& parts = reactions_[k];
    const auto four = [&](std::size_t n) {
      return (parts.at(n) + parts.at(n + 1)) + (parts.at(n + 2) + parts.at(n + 3));
    };
    const std::size_t i = law_.figures[k].index;
    acceleration.set(i, acceleration.get(i) + (four(0) + four(4)));
  }
}

}  // namespace orrery
#endif
