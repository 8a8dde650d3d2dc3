// Predicts a craft's flight on a model of the world, with the world's own forces and substeps.
#pragma once

#include "craft/predictor.hpp"
#include "state/state.hpp"

namespace orrery {

class ModelPredictor : public Predictor {
 public:
  ModelPredictor(const State& state, Simd simd) : state_(state), simd_(simd) {}

  [[nodiscard]] std::unique_ptr<Forecast> forecast(BodyId craft, std::optional<BodyId> target,
                                                   double until) const override;

 private:
  const State& state_;
  Simd simd_;
};

}  // namespace orrery
