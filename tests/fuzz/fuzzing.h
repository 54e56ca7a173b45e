#pragma once

#include "../core/scenario/scratch_folder.h"
#include "volery/behaviour/loader/catalogue.h"
#include "volery/engine/simulation.h"
#include "volery/scenario/file.h"

#include <cstdint>

namespace volery {

/// Each fuzzer defines this. Any exception but an InputError is a finding.
void tryInput(std::string_view bytes);

inline const Schemas& schemas()
{
    return Catalogue::installed().schemas();
}

inline std::filesystem::path fileOf(std::string_view bytes)
{
    static ScratchFolder folder;
    folder.write("input", bytes);
    return folder.path() / "input";
}

inline void require(bool condition, const std::string& otherwise)
{
    if (!condition)
        throw std::logic_error(otherwise);
}

/// What the program has written, it must read.
template <typename Read>
auto reread(const std::string& text, const Read& read)
{
    try {
        return read(text);
    } catch (const InputError& error) {
        throw std::logic_error(error.what() + ("\nin what was written:\n" + text));
    }
}

inline void requireRoundTrip(const Scenario& scenario)
{
    const std::string text = toToml(scenario);
    const auto read = [](const std::string& toml) {
        return parseScenario(toml, "written.toml", schemas()).scenario;
    };
    require(toToml(reread(text, read)) == text, "It is read back otherwise:\n" + text);
}

/// Whether a few steps of it are quick.
inline bool isSmall(const Scenario& scenario)
{
    constexpr std::int64_t most = 500;
    return scenario.capacity.value_or(0) <= 20 * most
        && std::ranges::all_of(scenario.groups,
                               [](const Group& group) { return group.count <= most; });
}

inline void takeSomeSteps(Simulation& simulation)
{
    try {
        // The default capacity would let a source or a release add a million agents at once.
        if (State capped = simulation.state(); !capped.scenario->capacity) {
            auto scenario = std::make_shared<Scenario>(*capped.scenario);
            scenario->capacity = capped.capacity = std::max(10'000, capped.agents.count);
            capped.scenario = std::move(scenario);
            simulation.restore(std::move(capped));
        }
        for (int step = 0; step < 3 && isSmall(*simulation.state().scenario); ++step)
            simulation.advance();
    } catch (const RunError&) {
        return; // Values at their limits may overflow, which the engine reports.
    }
}

} // namespace volery

// The name is libFuzzer's, and each program has one source.
// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    try {
        volery::tryInput({reinterpret_cast<const char*>(data), size});
    } catch (const volery::InputError&) {
        return 0;
    }
    return 0;
}
