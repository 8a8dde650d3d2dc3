#include "app/saving.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <filesystem>

#include "common/output_files.hpp"
#include "orrery/error.hpp"

namespace orrery::client {
namespace {

constexpr std::size_t most_listed_bodies = 1000;

}  // namespace

std::string as_scene_file(const std::string& name) {
  return boost::iends_with(name, ".toml") ? name : name + ".toml";
}

std::string save_visit(Visit& visit, std::string path, bool overwrite) {
  path = as_scene_file(path);
  Scene scene = visit.player.recording();
  const Moment moment = visit.player.moment();
  const Roster& roster = moment.roster();
  const auto followed = visit.followed();
  scene.view.follow = followed ? roster.names[*followed] : "";
  scene.view.frame.clear();
  if (const auto& pair = visit.frame(); pair && moment.frame(pair)) {
    for (const BodyId body : {pair->first, pair->second})
      scene.view.frame.push_back(roster.names[roster.index_of(body).value()]);
  }
  scene.view.distance = visit.camera.wanted_distance();

  cli::OutputFiles files({});
  const auto open = [&](const std::string& name) -> std::ostream& {
    std::error_code ignored;  // Opening reports it.
    if (!overwrite && path != visit.saved_as && std::filesystem::exists(name, ignored)) {
      throw InputError(name + " exists; choose another name, or use overwrite");
    }
    return files.open(name);
  };
  if (scene.bodies.size() <= most_listed_bodies) {
    write_scene(open(path), scene);
  } else {
    const auto table = std::filesystem::path(path).replace_extension(".bodies.csv");
    write_scene(open(path), scene, table.filename());
    write_table(open(table), scene.bodies);
  }
  files.commit();
  visit.unsaved = false;
  return visit.saved_as = path;
}

}  // namespace orrery::client
