#include "world/family.hpp"

namespace orrery {

BodyId Succession::heir_of(BodyId id) const {
  for (auto found = heirs_.find(id); found != heirs_.end(); found = heirs_.find(id)) {
    id = found->second;
  }
  return id;
}

void Succession::merge(std::size_t gone, std::size_t survivor) {
  Bodies& bodies = state_.massive;
  // A survivor that descends from the body it absorbs takes its place, or it would orbit itself.
  for (auto above = bodies.index_of(heir_of(bodies.parents()[survivor])); above;
       above = bodies.index_of(heir_of(bodies.parents()[*above]))) {
    if (*above == gone) {
      bodies.parents()[survivor] = bodies.parents()[gone];
      break;
    }
  }
  heirs_[bodies.ids()[gone]] = bodies.ids()[survivor];
}

void Succession::remove(std::size_t gone) {
  heirs_[state_.massive.ids()[gone]] = state_.massive.parents()[gone];
}

void Succession::apply() {
  for (Bodies* bodies : {&state_.massive, &state_.massless}) {
    BodyId last = no_body;  // Most neighbours share a parent.
    BodyId heir = no_body;
    for (BodyId& parent : bodies->parents()) {
      if (parent != last) heir = heir_of(last = parent);
      parent = heir;
    }
  }
}

}  // namespace orrery
