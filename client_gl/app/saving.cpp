#include "app/saving.hpp"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <filesystem>

#include "common/interrupt.hpp"
#include "common/output_files.hpp"
#include "orrery/archive.hpp"
#include "orrery/error.hpp"
#include "words/language.hpp"

namespace orrery::client {
namespace {

constexpr std::size_t most_listed_bodies = 1000;

Scene scene_of(Visit& visit) {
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
  return scene;
}

}  // namespace

std::string as_scene_file(const std::string& name) {
  return boost::iends_with(name, ".toml") ? name : name + ".toml";
}

std::string save_visit(Visit& visit, std::string path, bool overwrite) {
  path = as_scene_file(path);
  const Scene scene = scene_of(visit);
  cli::OutputFiles files({});
  const auto open = [&](const std::string& name) -> std::ostream& {
    std::error_code ignored;  // Opening reports it.
    if (!overwrite && path != visit.saved_as && std::filesystem::exists(name, ignored)) {
      throw InputError(tr("{} exists; choose another name, or use overwrite", name));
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

bool names_archive(const std::string& name) { return boost::iends_with(name, ".orrery"); }

std::function<std::string()> archive_visit(Visit& visit, const std::string& path, bool overwrite) {
  std::error_code ignored;
  if (!overwrite && path != visit.saved_as && std::filesystem::exists(path, ignored)) {
    throw InputError(tr("{} exists; choose another name, or use overwrite", path));
  }
  Scene scene = scene_of(visit);
  const auto records = std::clamp<std::int64_t>(2'000'000 / std::ssize(scene.bodies), 1, 64);
  const Steps every{std::max<std::int64_t>(std::get<Stamp>(scene.end).step / records, 1)};
  auto run = std::make_shared<ArchivedRun>(
      path, std::move(scene),
      ArchivedRun::Options{every, visit.player.moment().stage().world->execution(), true});
  visit.unsaved = false;
  visit.saved_as = path;
  return [run, path]() mutable {
    const auto own = std::move(run);  // Its lock goes when the work ends.
    for (; !own->run().done(); own->take_events()) {
      if (cli::interruption() != 0) {
        own->checkpoint();
        return tr("{} is unfinished; orrery resume completes it", path);
      }
      own->advance(16);
    }
    own->finish();
    return tr("Saved {}", path);
  };
}

}  // namespace orrery::client
