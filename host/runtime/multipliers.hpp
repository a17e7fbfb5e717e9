// Running a kit's `multiply` program on the host's records.
#pragma once

#include "host/runtime/group_programs.hpp"
#include "host/runtime/local_kernel.hpp"

namespace pairbatch::groups {

// Recodes each launch's scalars on the thread that runs it, and so beside the other launches.
std::unique_ptr<Worker> with_recoding(const GroupPrograms& kit, std::unique_ptr<Worker> worker);

// On the calling thread, once the CPU's best engine has passed the known answer.
class LocalMultiplier {
 public:
  explicit LocalMultiplier(const GroupPrograms& kit, Secrecy secrecy = Secrecy::none);

  // Records that take no longer than one does.
  [[nodiscard]] std::size_t wave() const { return kernel_.worker.capacity({}).wave; }

  // If secret, it leaves no scalar in its buffers, and no partial result.
  Bytes multiply(View records);

 private:
  const GroupPrograms& kit_;
  LocalKernel kernel_;
};

}  // namespace pairbatch::groups
