#pragma once

#include "volery/scenario/file.h"
#include "volery/sweep/sweep.h"

namespace volery {

struct LoadedSweep {
    Sweep sweep;
    Source source; ///< A variable's line is under `vary.PATH`, whichever table it stands in.
    int format = 0;
};

/// Checks the keys, but not how they fit the scenario. Throws InputError naming file and line.
LoadedSweep loadSweep(const std::filesystem::path& file);
LoadedSweep parseSweep(std::string_view toml, const std::string& fileName);

/// TOML that reads back as an equal sweep.
std::string toToml(const Sweep& sweep);

/// Whether it is a TOML file with a key that only sweeps have.
bool isSweepFile(const std::filesystem::path& file);

} // namespace volery
