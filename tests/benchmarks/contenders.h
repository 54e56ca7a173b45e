#pragma once

#include "volery/behaviour/loader/catalogue.h"
#include "volery/scenario/scenario.h"

#include <functional>

namespace volery::bench {

/// Something to time. Each call of `rate` is a fresh run, and gives agent-steps per second.
struct Contender {
    std::string name;
    std::function<double()> rate;
};

Contender voleryOn(const std::string& name, const Scenario& scenario, int threads,
                   InstructionSet set = supportedInstructionSet());

/// Something that takes a while. Each call of `seconds` is a fresh run.
struct Chore {
    std::string name;
    std::function<double()> seconds;
};

/// The median cost of `edit(1)`, `edit(2)` and so on in a running simulation on one thread: the
/// time to apply one, and whatever the next step takes beyond the step after it.
Chore editing(const std::string& name, const Scenario& scenario,
              const std::function<Edit(int)>& edit);

/// The mean time of a step on one thread.
Chore stepping(const std::string& name, const Scenario& scenario);

/// Two separate runs of `contender` side by side, which shows what the machine's second core is
/// worth.
Contender twoAtOnce(const std::string& name, const Contender& contender);

/// The single-purpose loop for `model` in `source`, compiled for this very processor; nothing if it
/// is absent.
std::optional<Contender> yardstick(const std::filesystem::path& source, const std::string& model);

/// LAMMPS on `input`; nothing if either is absent.
std::optional<Contender> lammps(const std::filesystem::path& input);

} // namespace volery::bench
