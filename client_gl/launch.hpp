// The command line, and the three ways to run.
#pragma once

#include <memory>

#include "app/app.hpp"
#include "assets/packs.hpp"
#include "cli/arguments.hpp"
#include "orrery/internal/output_files.hpp"

namespace orrery::client {

Scene read_scene(const cli::Arguments& arguments);
Itinerary read_itinerary(const cli::Arguments& arguments, Scene& scene, bool live);
std::optional<double> read_scale(const cli::Arguments& arguments);
Preferences read_preferences(const cli::Arguments& arguments, Preferences preferences);
Viewport read_picture_size(const cli::Arguments& arguments, const Preferences& preferences);
Packs read_packs(const cli::Arguments& arguments);

// Opens the scene, and queues the view and the commands that the options ask for.
std::unique_ptr<App> launch(const cli::Arguments& arguments, Scene scene,
                            const Itinerary& itinerary);

// Waits for time to arrive, and warns if that will take long.
void settle(App& app, const std::function<void(double)>& show_progress);

// --dump and --save. The files are opened first, so that a bad path is known before the work.
class Results {
 public:
  Results(const cli::Arguments& arguments, const Scene& scene);
  void write(App& app);  // Of the moment shown.

  Safeguard safeguard;
  OutputFiles files;

 private:
  std::ostream* dump_ = nullptr;
  std::optional<std::string> save_;
};

void run_window(const cli::Arguments& arguments);
void run_to_files(const cli::Arguments& arguments);
void run_in_terminal(const cli::Arguments& arguments);

}  // namespace orrery::client
