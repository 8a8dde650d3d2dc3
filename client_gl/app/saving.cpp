#include "app/saving.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <boost/scope_exit.hpp>
#include <filesystem>

#include "common/interrupt.hpp"
#include "common/output_files.hpp"
#include "orrery/error.hpp"

namespace orrery::client {
namespace {

constexpr std::size_t most_listed_bodies = 1000;

}  // namespace

std::string save_visit(Visit& visit, std::string path, bool overwrite) {
  if (!boost::iends_with(path, ".toml")) path += ".toml";
  Scene scene = visit.player.recording();
  const auto followed = visit.followed();
  scene.view.follow = followed ? visit.player.moment().roster().names[*followed] : "";
  scene.view.distance = visit.camera.wanted_distance();

  BOOST_SCOPE_EXIT_ALL(&) { cli::resume_signals(); };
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
