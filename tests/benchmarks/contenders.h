#pragma once

#include "volery/behaviour/catalogue.h"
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

/// Two separate runs of `contender` side by side, which shows what the machine's second core is
/// worth.
Contender twoAtOnce(const std::string& name, const Contender& contender);

/// The single-purpose loop for `model` in `source`, compiled for this very processor; nothing if it
/// is absent.
std::optional<Contender> yardstick(const std::filesystem::path& source, const std::string& model);

/// LAMMPS on `input`; nothing if either is absent.
std::optional<Contender> lammps(const std::filesystem::path& input);

} // namespace volery::bench
