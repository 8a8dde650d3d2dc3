// One cell of the determinism matrix. Writes a dump of each golden scene into a folder, for each
// instruction set and for 1, 2 and 7 threads, and fails if a hash is not the recorded one.
#include <fstream>
#include <iostream>
#include <string>

#include "orrery/dump.hpp"
#include "orrery/internal/golden.hpp"
#include "orrery/run.hpp"

namespace {

bool write_dump(const orrery::GoldenRun& golden, const orrery::Execution& execution,
                const std::string& folder) {
  const std::string path = folder + "/" + golden.scene.name + "." +
                           std::string(orrery::name_of(execution.simd)) + "-" +
                           std::to_string(execution.threads) + ".dump";
  std::ofstream out(path);
  orrery::write_dump_header(out);
  std::string hash;
  // Not a whole number of steps, so that most samples fall between two.
  const orrery::Duration every{golden.scene.settings.dt * 301.7};
  for (orrery::Run run(golden.scene, every, execution); !run.done();) {
    if (const orrery::World* sample = run.advance()) {
      orrery::write_dump_sample(out, *sample);
      hash = orrery::hash(*sample);
    }
  }
  if (hash != golden.hash) std::cerr << path << ": " << hash << ", not " << golden.hash << '\n';
  return out.flush() && hash == golden.hash;
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 2) {
    std::cerr << "usage: matrix_driver FOLDER\n";
    return 2;
  }
  bool fine = true;
  for (const orrery::GoldenRun& golden : orrery::golden_runs()) {
    for (const orrery::Simd simd : orrery::available_simd()) {
      for (const int threads : {1, 2, 7}) {
        fine = write_dump(golden, {threads, simd}, arguments[1]) && fine;
      }
    }
  }
  return fine ? 0 : 1;
}
