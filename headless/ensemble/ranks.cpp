#include "ranks.hpp"

#include <cstdlib>
#include <thread>

#include "orrery/error.hpp"

#ifdef ORRERY_HAS_MPI
#include <mpi.h>
#endif

namespace orrery::cli {
namespace {

// Open MPI's mpirun, and Slurm's srun with PMIx or PMI-2.
bool has_launcher() {
  return std::getenv("OMPI_COMM_WORLD_SIZE") != nullptr || std::getenv("PMIX_RANK") != nullptr ||
         std::getenv("PMI_RANK") != nullptr;
}

}  // namespace

#ifdef ORRERY_HAS_MPI

namespace {

enum Tag { talk, farewell };

void send(const std::string& text, int rank, Tag tag) {
  MPI_Send(text.data(), static_cast<int>(text.size()), MPI_CHAR, rank, tag, MPI_COMM_WORLD);
}

// A blocking call would spin, and take a core from the work.
bool receive(std::string& text, MPI_Status& status) {
  int arrived = 0;
  MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &arrived, &status);
  if (arrived == 0) return false;
  int size = 0;
  MPI_Get_count(&status, MPI_CHAR, &size);
  text.resize(static_cast<std::size_t>(size));
  MPI_Recv(text.data(), size, MPI_CHAR, status.MPI_SOURCE, status.MPI_TAG, MPI_COMM_WORLD,
           MPI_STATUS_IGNORE);
  return true;
}

}  // namespace

Ranks::Ranks() : launched_(has_launcher()) {
  if (!launched_) return;
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
  if (provided < MPI_THREAD_SERIALIZED) throw InputError("this MPI does not allow threads");
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
}

Ranks::~Ranks() {
  if (launched_) MPI_Finalize();
}

std::string Ranks::ask(const std::string& question) {
  const std::scoped_lock lock(asking_);
  send(question, 0, talk);
  std::string answer;
  for (MPI_Status status; !receive(answer, status);)
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  return answer;
}

void Ranks::leave() {
  const std::scoped_lock lock(asking_);
  send("", 0, farewell);
}

bool Ranks::serve(const std::function<std::string(const std::string&)>& answer) {
  std::string question;
  MPI_Status status;
  if (all_left() || !receive(question, status)) return false;
  if (status.MPI_TAG == farewell) {
    ++left_;
  } else {
    send(answer(question), status.MPI_SOURCE, talk);
  }
  return true;
}

#else

Ranks::Ranks() {
  if (has_launcher())
    throw InputError(
        "this orrery was built without MPI; install libopenmpi-dev, and build it again");
}

Ranks::~Ranks() = default;
std::string Ranks::ask(const std::string& /*question*/) { return ""; }
void Ranks::leave() {}
bool Ranks::serve(const std::function<std::string(const std::string&)>& /*answer*/) {
  return false;
}

#endif

}  // namespace orrery::cli
